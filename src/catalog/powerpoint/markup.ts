/** Text as it goes into a slide's or a chart's XML, where a vertical tab is not allowed. */
export function escapeXml(text: string): string {
  return text.replace(/\v/g, "\n").replace(/[&<>"\n\t]/g, (character) => `&#${character.charCodeAt(0)};`);
}
