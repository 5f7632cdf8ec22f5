import { gate, probe } from "../capability.ts";

export const powerpointCapabilities = {
  powerpoint_shapes: gate("Working with slides and shapes", "PowerPointApi", "1.4"),
  powerpoint_selection: gate("The selection", "PowerPointApi", "1.5"),
  powerpoint_arrange: gate("Moving slides, applying layouts, groups and z-order", "PowerPointApi", "1.8"),
  powerpoint_tables: gate("Writing tables", "PowerPointApi", "1.8"),
  powerpoint_render: gate("Rendering slides", "PowerPointApi", "1.8"),
  powerpoint_table_structure: gate("Changing rows, columns and cell formats", "PowerPointApi", "1.9"),
  powerpoint_design: gate("Backgrounds, rotation, alt text and indent levels", "PowerPointApi", "1.10"),
  powerpoint_slide_export: probe("Reading a slide without the whole file", "PowerPointApi", "1.8"),
  powerpoint_joint_export: probe("Reading several slides without the whole file", "PowerPointApi", "1.10"),
};
