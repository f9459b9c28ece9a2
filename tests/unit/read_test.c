#include "read/csv_records.h"
#include "spec/headers/lone_header.h"
#include "support/test.h"

static DocumentList read_text(Arena *arena, const char *path, const char *text,
                              Diagnostics *diagnostics) {
  Source *source = arena_copy(arena, &(Source){path, text, strlen(text)}, sizeof(Source));
  return read_documents(arena, source, spec_test_header, diagnostics);
}

static void append_grid(GString *out, const Grid *grid) {
  for (size_t i = 0; i < grid->row_count * grid->column_count; i++)
    g_string_append_printf(out, "%s%s",
                           !i                       ? "["
                           : i % grid->column_count ? "|"
                                                    : "/",
                           grid->cells[i].text);
  g_string_append_c(out, ']');
}

// Each grid is written like "[a|b/1|2]". After an error, only "code@line" for each error is.
static void assert_reads(const char *path, const char *text, const char *expected) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GString) out = g_string_new(NULL);
  Diagnostics diagnostics = {.arena = arena};
  DocumentList documents = read_text(arena, path, text, &diagnostics);
  FOR_EACH (document, documents) {
    g_string_append(out, document->name ? document->name : "");
    FOR_EACH (grid, document->grids)
      append_grid(out, grid);
  }
  if (diagnostics.error_count)
    g_string_truncate(out, 0);
  FOR_EACH (found, diagnostics.list)
    g_string_append_printf(out, "%s@%u", found->code, found->place.line);
  assert_string_equal(out->str, expected);
}

static void markdown_tables_read_alike_however_typed(void **state) {
  (void)state;
  static const char *const forms[] = {
      "| a | b |\n| --- | --- |\n| 1 | 2 |\n",
      "\uFEFF|a|b|\r\n|:-|-:|\r\n|1|2|",
      "|a|b|\r|-|-|\r|1|2|\r",
      "__a__ | b\n- | -\n1 | 2\n",
      "Prose right above.\n| **a** | *b* |\n|-|-|\n| `1` |\u00A02\t|\n|  |  |\n",
      "> | a | b |\n> |-|-|\n> | 1 | 2 |\n",
      "1. Item\n\n   | a | b |\n   |-|-|\n   | 1 | 2 | \n",
      "| a | b |\n|-|-|\n| 1 | 2 |\n# Next\n",
      "| a | b |\n|-|-|\n| 1 | 2 |\n\nEither p | q holds\n",
      "| a | b |\n|-|-|\n| 1 | 2 |\n\n|x| is the size of x.\n",
      "| a | b |\n|-|-|\n| 1 | 2 |\n---\n",
      "<!-- note -->\n| a | b |\n|-|-|\n| 1 <!-- one --> | 2 |\n",
      "```\n| x |\n|-|\n```\n<!--\n| y |\n|-|\n-->\n\n|a|b|\n|-|-|\n|1|2|\n\nUse `a | b` or |x|.\n",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
    assert_reads("a.md", forms[i], "[a|b/1|2]");
}

static void markdown_cells_lose_markup_but_not_meaning(void **state) {
  (void)state;
  assert_reads("a.md", "|a|\n|-|\n|3*y*z|\n|`a \\|\\| b`|\n|x &lt; 2 && y\\*2|\n|p<br>q|\n",
               "[a/3*y*z/a || b/x < 2 && y*2/p\nq]");
  assert_reads("a.md", "|Issue|\n|-|\n|~~closed~~|\n", "[Issue/~~closed~~]");
  assert_reads("a.md", "|a|\n|-|\n|\u200Elev\u00ADel\u2060|\n", "[a/level]");
  assert_reads("a.md", "a | b\n--|--\n- | 1\n> 5 | 2\n3 |\n", "[a|b/-|1/> 5|2/3|]");
}

static void markdown_drops_nothing_in_silence(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"|a|b|\n|-|-|\n|x|y||\n", "surplus-cells@3"},
      {"|a|b|\n|-|\n|1|2|\n", "broken-table@2"},
      {"|a|b|\n|1|2|\n", "broken-table@1"},
      {"a | b\n1 | 2\n", "broken-table@1"},
      {"|a|b|\n|-|-|\n|1|2|\n\n|3|4|\n", "broken-table@5"},
      {"a | b\n--|--\n1 | 2\n\n3 | 4\n", "broken-table@5"},
      {"|a|b|\n|-|-|\n<!-- |1|2| -->\n|3|4|\n", "broken-table@4"},
      {"|a|b|\n|-|-|\n|1|2|\nand 3\n", "broken-table@4"},
      {"|a|b|\n|-|-|\n|c|d|\n|---|---|\n", "broken-table@4"},
      {"Text\n\n    |a|b|\n    |-|-|\n", "broken-table@3"},
      {"<div>\n|a|b|\n|-|-|\n", "broken-table@2"},
      {"```\n\n|a|b|\n|-|-|\n", "broken-table@3"},
      {"<!-- open\n\n|a|b|\n|-|-|\n", "broken-table@3"},
      {"|Input|Type|Notes|\n|-|-|-|\n|p|int|~~old~~|\n|~~q~~|int||\n", "struck-out@4"},
      {"<table><tr><td>a</td></tr></table>\n", "html-table@1"},
      {"# Title\n\nDr\xFC"
       "ck\n",
       "encoding@3"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_reads("a.md", cases[i][0], cases[i][1]);
}

static void places_allow_for_escapes(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  Diagnostics diagnostics = {.arena = arena};
  const char *text = "Before\n\n|a|b|\n|-|-|\n| é | `p \\|\\| qq` |\nx|y\n\nAfter\n";
  const Grid *grid = read_text(arena, "a.md", text, &diagnostics).items->grids.items;
  Place place = cell_place(grid_cell(grid, 1, 1), strlen("p || "), 2);
  assert_string_equal(place_text(arena, place), "a.md:5:15");
  assert_memory_equal(place.excerpt + place.offset, "qq`", place.length + 1);
  assert_string_equal(text + grid->end, "\nAfter\n");
  assert_int_equal(grid->start, strlen("Before\n\n"));

  grid = read_text(arena, "a.csv", "Input,Type\n\"two\nlines\", \"Off, On\"\n", &diagnostics)
             .items->grids.items;
  assert_string_equal(place_text(arena, cell_place(grid_cell(grid, 1, 1), strlen("Off, "), 2)),
                      "a.csv:3:15: cell B2");
}

static void csv_cells_have_the_names_that_a_spreadsheet_shows(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  Diagnostics diagnostics = {.arena = arena};
  const char *cases[][3] = {
      {"a.csv", "Valve\n\n,Input,Type\n,u,bool\n", "a.csv:4:4: cell C4"},
      {"a.csv", "sep=;\r\nInput;Type\r\nu;bool\r\n", "a.csv:3:3: cell B2"},
      {"a.csv", "Input,Type,Initial\nu,,0\n", "a.csv:2:2: cell B2"},
      {"a.tsv", "Input\tType\nu\tbool\n", "a.tsv:2:3: cell B2"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    const Grid *grid = read_text(arena, cases[i][0], cases[i][1], &diagnostics).items->grids.items;
    assert_string_equal(place_text(arena, grid_cell(grid, 1, 1)->place), cases[i][2]);
  }
}

static void rt_files_become_ordinary_tables(void **state) {
  (void)state;
  assert_reads("a.rt",
               "Ts = 0.5;\r\n\r\nvardef\r\n\tt , Real,input ;\r\nb,Bool,output;\nendvardef\n"
               "reqdef\n min(t, 1) > -1, !b;\nendreqdef",
               "[Setting|Value/Sample time|0.5][Input|Type/t|real][Output|Type/b|bool]"
               "[ID|Precondition|Postcondition/1|min(t, 1) > -1|!b]");
#define EMPTY "vardef\nendvardef\nreqdef\nendreqdef\n"
#define GRIDS "[Input|Type][Output|Type][ID|Precondition|Postcondition]"
  assert_reads("a.rt", "table A\n" EMPTY "endtable\ntable\n" EMPTY "endtable\n",
               "A" GRIDS "table 2" GRIDS);
  assert_reads("a.rt", "vardef\nendvardef\nreqdef\na, b;\n", "rt-syntax@3");
  assert_reads("a.rt", "vardef\nendvardef\nreqdef\na, b\nendreqdef\n", "rt-syntax@4");
  assert_reads("a.rt", "vardef\nu,Float,input;\nendvardef\nreqdef\nendreqdef\n", "rt-syntax@2");
  assert_reads("a.rt", "table A\n" EMPTY, "rt-syntax@5");
  assert_reads("a.rt", "", "rt-syntax@0");
}

static void csv_reads_alike_however_saved(void **state) {
  (void)state;
  static const char *const forms[] = {
      "Input,Type\nu,\"A, B\"\nv,bool\n",
      "\uFEFFInput;Type\r\nu;A, B\r\nv;bool",
      "Input\tType\ru\tA, B\rv\tbool\r",
      "sep=;\nInput;Type\nu;A, B\nv;bool\n",
      "Valve, issue 3\n\nInputs\n Input ; Type \n u ; \"A, B\" \nv;bool\n;\n",
      ",,,\n,Input,,Type,\n,u,,\"A, B\",\n,v,,bool,\n",
      "Input;Type\nu;A, B\n;\n\nv;bool\n\nThe end.\n",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
    assert_reads("a.csv", forms[i], "[Input|Type/u|A, B/v|bool]");
}

static void tables_are_found_anywhere_on_a_sheet(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"Input;Type;;Output;Type\nu;int;;y;int\nv;int\n",
       "[Input|Type/u|int/v|int][Output|Type/y|int]"},
      {"Input;Type;;Outputs\nu;int;;Output;Type\n;;;y;int\nv;int\n",
       "[Input|Type/u|int/v|int][Output|Type/y|int]"},
      {"Input;Type;;Rev;Date\nu;int;;A;May\n;;;B;June\n",
       "[Input|Type/u|int][Rev|Date/A|May/B|June]"},
      {"Input;Type;Description\nu;int;x\n\nRev;Description\nA;first\n",
       "[Input|Type|Description/u|int|x][Rev|Description/A|first]"},
      {"Author:;Kim\nInput;Type\nu;int\n", "[Author:|Kim][Input|Type/u|int]"},
      {"ID;mode;;Event;x'\n1;A;;@T(u);2\n", "[ID|mode|Event|x'/1|A|@T(u)|2]"},
      {"Input;Type;;Initial\nu;int\nv;int;;3\n", "[Input|Type|Initial/u|int|/v|int|3]"},
      {";Conditions;\n;u;not u\ny;1;2\n", "[|Conditions|/|u|not u/y|1|2]"},
      {"Precondition;Postcondition\nu;y = 1\n\nSecond part\nv;y = 2\n\n;y > 0\n",
       "[Precondition|Postcondition/u|y = 1/v|y = 2/|y > 0]"},
      {"Input;Type\nlamp;bool\n\nProperty;Formula;Why\nP;true\n\nSafe;not lamp;never lit\n",
       "[Input|Type/lamp|bool][Property|Formula|Why/P|true|/Safe|not lamp|never lit]"},
      {"Precondition;Postcondition\nu;y = 1\n\nAt rest;from the manual\nu;y = 2\n",
       "[Precondition|Postcondition/u|y = 1/At rest|from the manual/u|y = 2]"},
      {"Property;Formula\nP;u\n\nLive;LTL: G F u\n", "[Property|Formula/P|u/Live|LTL: G F u]"},
      {"Include\na.md\n\nb.md\n\nSome words\n", "[Include/a.md/b.md]"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_reads("a.csv", cases[i][0], cases[i][1]);
}

static void csv_faults_are_named(void **state) {
  (void)state;
  assert_reads("a.csv", "Input,Type\nu,Off, On\n", "surplus-cells@2");
  assert_reads("a.csv", "Input,Type\nu,\"Off, On\nv,int\n", "open-quote@2");
  assert_reads("a.csv", "Constant,Value\nA,1/2/2024\nB,#NAME?\nC,1/2\n",
               "mangled-cell@2mangled-cell@3");
  assert_reads("a.csv", "Constant,Value,Date\nA,1,2024-01-02\n",
               "[Constant|Value|Date/A|1|2024-01-02]");
  assert_reads("a.csv", "Constant;Value\nA;1.000\nB;0,5\nC;0.125\n", "mangled-cell@2");
  assert_reads("a.csv", "Constant;Value\nA;1.125\n", "[Constant|Value/A|1.125]");
  assert_reads("a.csv", "PK\3\4", "wrong-format@0");
}

static void records_stream_across_blocks(void **state) {
  (void)state;
  enum { COUNT = 30000 };
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GString) text = g_string_new(NULL);
  for (unsigned i = 0; i < COUNT; i++)
    g_string_append_printf(text, "%u;\"é\r\n\"\"\"\r\n", i);
  Diagnostics diagnostics = {.arena = arena};
  FILE *file = fmemopen(text->str, text->len, "r");
  CsvRecords *records = csv_records_open(arena, file, &(Source){.path = "log"}, &diagnostics);
  unsigned count = 0;
  for (CsvRecord record; csv_records_next(records, &record); count++) {
    assert_int_equal(record.line, 2 * count + 1);
    assert_int_equal(g_ascii_strtoull(text->str + record.fields[0].start, NULL, 10), count);
    assert_string_equal(record.fields[1].text, "é\n\"");
  }
  fclose(file);
  assert_int_equal(count, COUNT);
  assert_int_equal(diagnostics.error_count, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(markdown_tables_read_alike_however_typed),
      cmocka_unit_test(markdown_cells_lose_markup_but_not_meaning),
      cmocka_unit_test(markdown_drops_nothing_in_silence),
      cmocka_unit_test(places_allow_for_escapes),
      cmocka_unit_test(csv_cells_have_the_names_that_a_spreadsheet_shows),
      cmocka_unit_test(rt_files_become_ordinary_tables),
      cmocka_unit_test(csv_reads_alike_however_saved),
      cmocka_unit_test(tables_are_found_anywhere_on_a_sheet),
      cmocka_unit_test(csv_faults_are_named),
      cmocka_unit_test(records_stream_across_blocks),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
