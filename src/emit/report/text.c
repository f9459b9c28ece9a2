#include "emit/report/text.h"

#include "base/words.h"
#include "emit/text/diagnostics.h"

enum { INDENT = 2, MOST_PROOFS_LISTED = 30, MOST_WARNINGS_ALIKE = 20 };
enum { MOST_FINDINGS_IN_FULL = 5, MOST_FINDINGS_NAMED = 50 };

static const Ink VERDICT_INKS[] = {INK_YELLOW, INK_GREEN, INK_RED};

static void print_lines(Page *page, size_t indent, const char *text) {
  for (size_t size; *text; text += size + (text[size] != '\0')) {
    size = strcspn(text, "\n");
    page_spaces(page, indent);
    page_print(page, INK_PLAIN, "%.*s\n", (int)size, text);
  }
}

static void print_caption(Page *page, size_t indent, const char *caption) {
  page_spaces(page, indent);
  page_print(page, INK_PLAIN, "%s:\n", caption);
}

void page_culprits(Page *page, size_t indent, CulpritList rows) {
  size_t widest = 0;
  FOR_EACH (row, rows)
    widest = MAX(widest, width_of(row->id));
  FOR_EACH (row, rows) {
    page_spaces(page, indent);
    page_print(page, INK_BOLD, "%s", row->id);
    page_spaces(page, widest - width_of(row->id));
    page_print(page, INK_PLAIN, "  %s", on_one_line(page->arena, row->text));
    if (row->cell)
      page_print(page, INK_FAINT, "  (%s)", place_text(page->arena, row->cell->place));
    page_print(page, INK_PLAIN, "\n");
  }
}

static void print_region(Page *page, size_t indent, const Spec *spec, const Result *result,
                         const Finding *finding) {
  const Region *region = &finding->region;
  if (!region->conditions.count)
    return;
  print_caption(page, indent, describe_region(result, finding));
  FOR_EACH (condition, region->conditions)
    print_lines(page, indent + INDENT, *condition);
  if (!region->rows.count)
    return;
  print_caption(page, indent, describe_rows(spec, region));
  print_lines(page, indent + INDENT, region_rows_text(page->arena, spec, region));
}

void page_finding(Page *page, size_t indent, const Report *report, const Result *result,
                  const Finding *finding) {
  page_paragraph(page, INK_PLAIN, indent, finding->message);
  if (result->check->kind == CHECK_PROPERTY && finding->rows.count)
    print_caption(page, indent, "Rows that act there");
  page_culprits(page, indent + INDENT, finding->rows);
  if (finding->trace && finding->focus.variables.count) {
    print_caption(page, indent, describe_run(page->arena, report, result, finding));
    TraceView view = finding_view(report, finding);
    page_trace(page, indent + INDENT, &view);
  } else if (finding->trace) {
    page_paragraph(page, INK_PLAIN, indent,
                   arena_printf(page->arena, "It happens at step %" G_GINT64_FORMAT ".",
                                trace_steps(finding->trace)));
  }
  print_region(page, indent, report->system->spec, result, finding);
}

static void print_heading(Page *page, const Result *result) {
  page_print(page, VERDICT_INKS[result->verdict], "%-8s", verdict_name(result->verdict));
  page_print(page, result->verdict == VERDICT_PROVED ? INK_PLAIN : INK_BOLD, "  %s",
             result->check->id);
}

static void print_suggestions(Page *page, const Result *result) {
  FOR_EACH (suggestion, result->suggestions)
    page_paragraph(page, INK_CYAN, INDENT, *suggestion);
}

static void print_proofs(Page *page, const Report *report, bool verbose) {
  bool all = verbose || report_count(report, VERDICT_PROVED) <= MOST_PROOFS_LISTED;
  int64_t others = 0;
  FOR_EACH (result, report->results) {
    if (result->verdict != VERDICT_PROVED)
      continue;
    if (!all && result->check->kind != CHECK_PROPERTY) {
      others++;
      continue;
    }
    print_heading(page, result);
    if (result->conditional)
      page_print(page, INK_YELLOW, "  (conditional)");
    if (verbose && result->method)
      page_print(page, INK_FAINT, "  %s, %.3f s", result->method, result->seconds);
    page_print(page, INK_PLAIN, "\n");
    if (verbose)
      FOR_EACH (witness, result->findings)
        page_finding(page, INDENT, report, result, witness);
    print_suggestions(page, result);
  }
  if (!others)
    return;
  page_print(page, INK_GREEN, "%-8s", verdict_name(VERDICT_PROVED));
  page_print(page, INK_PLAIN, "  %s of tables (--verbose lists them)\n",
             counted(page->arena, others, "check"));
}

static void print_findings(Page *page, const Report *report, const Result *result, bool verbose) {
  size_t count = result->findings.count, named = verbose ? count : MIN(count, MOST_FINDINGS_NAMED);
  for (size_t i = 0; i < named; i++) {
    const Finding *finding = &result->findings.items[i];
    bool in_full = verbose || i < MOST_FINDINGS_IN_FULL;
    if (i && (in_full || i == MOST_FINDINGS_IN_FULL))
      page_print(page, INK_PLAIN, "\n");
    if (in_full)
      page_finding(page, INDENT, report, result, finding);
    else
      page_paragraph(page, INK_PLAIN, INDENT, finding->message);
  }
  if (named < count)
    page_print(page, INK_PLAIN, "  And %zu more, which --verbose shows.\n", count - named);
  if (result->more_findings)
    page_print(page, INK_YELLOW, "  Other rows may overlap too: not every pair was decided.\n");
}

static void print_problem(Page *page, const Review *review, const Result *result, bool verbose) {
  const Check *check = result->check;
  page_print(page, INK_PLAIN, "\n");
  print_heading(page, result);
  if (check->cell)
    page_print(page, INK_FAINT, "  (%s)", place_text(page->arena, check->cell->place));
  page_print(page, INK_PLAIN, "\n");
  if (check->kind == CHECK_PROPERTY)
    page_paragraph(page, INK_BOLD, INDENT, on_one_line(page->arena, check->property->cell->text));
  if (result->verdict == VERDICT_UNKNOWN)
    page_paragraph(page, INK_PLAIN, INDENT, describe_unknown(page->arena, result));
  print_findings(page, review->report, result, verbose);
  print_suggestions(page, result);
}

static void print_warnings(Page *page, const Diagnostics *diagnostics, bool verbose) {
  g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
  size_t hidden = 0;
  page_print(page, INK_PLAIN, "%s", diagnostics->list.count ? "\n" : "");
  FOR_EACH (diagnostic, diagnostics->list) {
    size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, diagnostic->code)) + 1;
    g_hash_table_insert(counts, (gpointer)diagnostic->code, GSIZE_TO_POINTER(count));
    if (verbose || count <= MOST_WARNINGS_ALIKE)
      page_diagnostic(page, diagnostic);
    else
      hidden++;
  }
  if (hidden)
    page_print(page, INK_YELLOW, "And %zu more like these, which --verbose shows.\n", hidden);
}

void page_review(Page *page, const Review *review, bool verbose) {
  const Report *report = review->report;
  page_print(page, INK_BOLD, "%s", review->title);
  page_print(page, INK_PLAIN, " is %s.\n", describe_steps(page->arena, review->spec));
  print_warnings(page, &review->spec->diagnostics, verbose);
  page_print(page, INK_PLAIN, "%s", report_count(report, VERDICT_PROVED) ? "\n" : "");
  print_proofs(page, report, verbose);
  static const Verdict problems[] = {VERDICT_VIOLATED, VERDICT_UNKNOWN};
  for (size_t i = 0; i < G_N_ELEMENTS(problems); i++)
    FOR_EACH (result, report->results)
      if (result->verdict == problems[i])
        print_problem(page, review, result, verbose);
  page_print(page, INK_PLAIN, "\n");
  NameList caveats = describe_caveats(page->arena, report);
  FOR_EACH (caveat, caveats)
    page_paragraph(page, INK_PLAIN, 0, *caveat);
  page_print(page, VERDICT_INKS[report_verdict(report)], "%s: %s", review->title,
             describe_totals(page->arena, report));
  page_print(page, INK_PLAIN, "\n");
}
