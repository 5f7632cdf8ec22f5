import { sha256Hex } from "../protocol/hex.ts";
import { VERSION } from "../protocol/version.ts";

const SCHEMAS = "http://schemas.microsoft.com/office";
const NAME = "Office Bridge";
const DESCRIPTION = "Lets programs and AI agents on this computer work in the open document.";
const HOST_NAMES = ["Workbook", "Document", "Presentation"];
const RIBBON_ICON_SIZES = [16, 32, 80];

/** Office wants at least 1.0, which our own version need not be. */
export const MANIFEST_VERSION = `1.${VERSION}`;

/** Stable for one home and port, so a development bridge never takes the installed one's place in Office. */
export async function manifestId(httpsPort: number, paneKey: string): Promise<string> {
  const hash = await sha256Hex(`manifest:${httpsPort}:${paneKey}`);
  return hash.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}

function hostOverride(host: string): string {
  const icon = `<Icon>${
    RIBBON_ICON_SIZES.map((size) => `<bt:Image size="${size}" resid="Icon${size}"/>`).join("")
  }</Icon>`;
  return `
      <Host xsi:type="${host}">
        <Runtimes><Runtime resid="Pane" lifetime="long"/></Runtimes>
        <DesktopFormFactor>
          <FunctionFile resid="Pane"/>
          <ExtensionPoint xsi:type="PrimaryCommandSurface">
            <OfficeTab id="TabHome">
              <Group id="OfficeBridge.Group">
                <Label resid="Name"/>
                ${icon}
                <Control xsi:type="Button" id="OfficeBridge.Open">
                  <Label resid="Name"/>
                  <Supertip><Title resid="Name"/><Description resid="Description"/></Supertip>
                  ${icon}
                  <Action xsi:type="ShowTaskpane"><SourceLocation resid="Pane"/></Action>
                </Control>
              </Group>
            </OfficeTab>
          </ExtensionPoint>
        </DesktopFormFactor>
      </Host>`;
}

/**
 * One manifest for the three hosts. The shared runtime is required only inside `VersionOverrides`, so an
 * Office without it falls back to the ordinary pane in `DefaultSettings`.
 */
export async function manifestXml(httpsPort: number, paneKey: string): Promise<string> {
  const origin = `https://localhost:${httpsPort}`;
  const page = `${origin}/taskpane.html?key=${encodeURIComponent(paneKey)}`;
  const images = RIBBON_ICON_SIZES.map((size) =>
    `<bt:Image id="Icon${size}" DefaultValue="${origin}/icon-${size}.png"/>`
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<OfficeApp xmlns="${SCHEMAS}/appforoffice/1.1" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xmlns:bt="${SCHEMAS}/officeappbasictypes/1.0" xsi:type="TaskPaneApp">
  <Id>${await manifestId(httpsPort, paneKey)}</Id>
  <Version>${MANIFEST_VERSION}</Version>
  <ProviderName>office-bridge</ProviderName>
  <DefaultLocale>en-US</DefaultLocale>
  <DisplayName DefaultValue="${NAME}"/>
  <Description DefaultValue="${DESCRIPTION}"/>
  <IconUrl DefaultValue="${origin}/icon-32.png"/>
  <HighResolutionIconUrl DefaultValue="${origin}/icon-64.png"/>
  <Hosts>${HOST_NAMES.map((host) => `<Host Name="${host}"/>`).join("")}</Hosts>
  <DefaultSettings><SourceLocation DefaultValue="${page}"/></DefaultSettings>
  <Permissions>ReadWriteDocument</Permissions>
  <VersionOverrides xmlns="${SCHEMAS}/taskpaneappversionoverrides" xsi:type="VersionOverridesV1_0">
    <Requirements>
      <bt:Sets DefaultMinVersion="1.1"><bt:Set Name="SharedRuntime" MinVersion="1.1"/></bt:Sets>
    </Requirements>
    <Hosts>${HOST_NAMES.map(hostOverride).join("")}
    </Hosts>
    <Resources>
      <bt:Images>
        ${images.join("\n        ")}
      </bt:Images>
      <bt:Urls><bt:Url id="Pane" DefaultValue="${page}"/></bt:Urls>
      <bt:ShortStrings><bt:String id="Name" DefaultValue="${NAME}"/></bt:ShortStrings>
      <bt:LongStrings><bt:String id="Description" DefaultValue="${DESCRIPTION}"/></bt:LongStrings>
    </Resources>
  </VersionOverrides>
</OfficeApp>
`;
}
