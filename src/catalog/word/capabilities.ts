import { gate, probe } from "../capability.ts";

export const wordCapabilities = {
  word_text: gate("Reading and editing text", "WordApi", "1.3"),
  word_comments: gate("Working with comments", "WordApi", "1.4"),
  word_merge_cells: probe("Merging table cells", "WordApi", "1.4"),
  word_tracking: gate("Switching Track Changes", "WordApi", "1.4"),
  word_shading: gate("Shading text", "WordApiDesktop", "1.3"),
  word_page_setup: gate("Page setup", "WordApiDesktop", "1.3"),
  word_bookmarks: probe("Keeping a bookmark whose whole text is replaced", "WordApi", "1.4"),
  word_notes: probe("Adding and deleting notes", "WordApi", "1.5"),
  word_style_list: probe("Finding styles that the text does not use yet", "WordApi", "1.5"),
  word_update_fields: probe("Filling in the page numbers of a table of contents", "WordApi", "1.5"),
  word_plain_controls: probe("Filling plain-text content controls", "WordApi", "1.5"),
  word_review: probe("Accepting and rejecting tracked changes", "WordApi", "1.6"),
  word_checkboxes: probe("Ticking check boxes", "WordApi", "1.7"),
  word_combo_boxes: probe("Filling combo boxes", "WordApi", "1.9"),
  word_date_controls: probe("Filling date pickers", "WordApiDesktop", "1.3"),
  word_raise_window: probe("Raising the window", "WordApiDesktop", "1.4"),
};
