import { attribute, descendants } from "./xml.ts";

const PAGE_FIELD = /^\s*(PAGE|NUMPAGES|SECTIONPAGES)\b/;

/** Word rewrites a header's page numbers as it lays out pages, which must not look like someone's edit. */
export function levelPageNumbers(body: Element): void {
  let code = "";
  for (const node of descendants(body, /^w:(fldChar|instrText|fldSimple|t)$/)) {
    if (node.nodeName === "w:instrText") code += node.textContent;
    else if (node.nodeName === "w:fldChar" && attribute(node, "w:fldCharType") !== "separate") code = "";
    else if (node.nodeName === "w:t" && PAGE_FIELD.test(code)) node.textContent = "1";
    else if (PAGE_FIELD.test(attribute(node, "w:instr") ?? "")) {
      for (const text of descendants(node, /^w:t$/)) text.textContent = "1";
    }
  }
}
