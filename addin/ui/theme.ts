/** Office's own theme where it has one to tell, else the system's. Office has no event for a change. */
export function followTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = (): void => {
    const red = /^#?([\da-f]{2})/i.exec(Office.context.officeTheme?.bodyBackgroundColor ?? "")?.[1];
    const isDark = red === undefined ? system.matches : parseInt(red, 16) < 128;
    document.documentElement.setAttribute("data-theme", isDark ? "dark" : "light");
  };
  apply();
  system.addEventListener("change", apply);
  addEventListener("focus", apply);
}
