export const powerpointCapabilities = {};
