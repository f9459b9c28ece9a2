#include "emit/html/report.h"

#include "base/resource.h"
#include "emit/html/document.h"
#include "emit/html/figures.h"
#include "emit/html/timeline.h"
#include "emit/text/markup.h"
#include "emit/text/template.h"

enum { MOST_FINDINGS_WITH_RUNS = 50 };

typedef struct {
  Arena *arena;
  GString *out;
  const Review *review;
  size_t position; // among the specifications
  CellTags tags;
} Article;

#define WRITE(...) markup_append(article->out, __VA_ARGS__)

static const char *anchor(const Article *article, const char *kind, size_t number) {
  return arena_printf(article->arena, "s%zu-%s%zu", article->position + 1, kind, number);
}

static void append_input(Article *article, const Source *source) {
  g_autofree char *hash =
      g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)source->bytes, source->size);
  WRITE("<tr><th>Input</th><td>%s<br><code class=\"place\">SHA-256 %s</code></td></tr>\n",
        source->path, hash);
}

static void append_head(Article *article) {
  const Review *review = article->review;
  const Report *report = review->report;
  WRITE("<h1>%s</h1>\n<p class=\"totals %s\">%s</p>\n<table class=\"facts\">\n", review->title,
        report ? verdict_name(report_verdict(report)) : "error",
        report ? describe_totals(article->arena, report) : "Not checked, since it has errors");
  WRITE("<tr><th>Checked by</th><td>Scruple %s</td></tr>\n", SCRUPLE_VERSION);
  if (review->spec->document && review->spec->document->source)
    append_input(article, review->spec->document->source);
  FOR_EACH (included, review->spec->included)
    append_input(article, (*included)->source);
  WRITE("</table>\n");
}

static void append_assumed(Article *article) {
  const Review *review = article->review;
  WRITE("<h2>What was assumed</h2>\n<ul>\n<li>The specification is %s.</li>\n",
        describe_steps(article->arena, review->spec));
  FOR_EACH (setting, review->settings)
    WRITE("<li>Set on the command line: <code>%s</code></li>\n", *setting);
  FOR_EACH (assumption, review->spec->assumptions)
    WRITE("<li>Assumption %s: <code>%s</code></li>\n", assumption->id, assumption->cell->text);
  FOR_EACH (fairness, review->spec->fairness)
    WRITE("<li>Fairness %s: <code>%s</code> holds again and again</li>\n", fairness->id,
          fairness->cell->text);
  NameList caveats = describe_caveats(article->arena, review->report);
  FOR_EACH (caveat, caveats)
    WRITE("<li>%s</li>\n", *caveat);
  WRITE("</ul>\n");
}

static void append_verdicts(Article *article) {
  WRITE("<h2>Verdicts</h2>\n<table class=\"list\">\n"
        "<tr><th>Check</th><th>Verdict</th><th>Evidence</th></tr>\n");
  size_t number = 1;
  FOR_EACH (result, article->review->report->results) {
    WRITE("<tr><td><code>%s</code></td><td class=\"%s\">%s%s</td><td>", result->check->id,
          verdict_name(result->verdict), verdict_name(result->verdict),
          result->conditional ? ", conditionally" : "");
    size_t count = result->verdict == VERDICT_VIOLATED ? result->findings.count : 0;
    if (count > 1)
      WRITE("<a href=\"#%s\">F%zu to F%zu</a>", anchor(article, "f", number), number,
            number + count - 1);
    else if (count)
      WRITE("<a href=\"#%s\">F%zu</a>", anchor(article, "f", number), number);
    else if (result->verdict == VERDICT_PROVED && result->method)
      WRITE("%s", result->method);
    number += count;
    WRITE("</td></tr>\n");
  }
  WRITE("</table>\n");
}

static void append_region(Article *article, const Result *result, const Finding *finding) {
  const Region *region = &finding->region;
  if (!region->conditions.count)
    return;
  WRITE("<h4>%s</h4>\n<ul>", describe_region(result, finding));
  FOR_EACH (condition, region->conditions)
    WRITE("<li><code>%s</code></li>", *condition);
  WRITE("</ul>\n");
  if (region->rows.count)
    WRITE("<h4>%s</h4>\n<pre>%s</pre>\n", describe_rows(article->review->spec, region),
          region_rows_text(article->arena, article->review->spec, region));
}

static void append_culprits(Article *article, const Result *result, const Finding *finding,
                            CellTag tag) {
  const Check *check = result->check;
  bool is_property = check->kind == CHECK_PROPERTY;
  if (check->cell && (is_property || !finding->rows.count))
    cell_tags_add(&article->tags, check->cell->place, tag);
  if (!finding->rows.count)
    return;
  WRITE("<h4>%s</h4>\n<table>\n", is_property ? "Rows that act there" : "At fault");
  tag.at_fault = !is_property;
  FOR_EACH (row, finding->rows) {
    WRITE("<tr><th>%s</th><td><code>%s</code></td></tr>\n", row->id, row->text);
    if (row->cell)
      cell_tags_add(&article->tags, row->cell->place, tag);
  }
  WRITE("</table>\n");
}

static void append_finding(Article *article, const Result *result, const Finding *finding,
                           size_t number) {
  const Report *report = article->review->report;
  CellTag tag = {true, arena_printf(article->arena, "F%zu", number), anchor(article, "f", number)};
  WRITE("<section class=\"finding\" id=\"%s\">\n<h3>%s. %s <span class=\"place\">%s</span></h3>\n",
        tag.anchor, tag.label, result->check->id,
        place_text(article->arena, finding_place(article->review, result, finding)));
  if (result->check->kind == CHECK_PROPERTY)
    WRITE("<p><code>%s</code></p>\n", result->check->property->cell->text);
  WRITE("<p>%s</p>\n", finding->message);
  append_culprits(article, result, finding, tag);
  if (finding->trace && finding - result->findings.items < MOST_FINDINGS_WITH_RUNS) {
    WRITE("<h4>%s</h4>\n", describe_run(article->arena, report, result, finding));
    TraceView view = finding_view(report, finding);
    html_timeline(article->out, &view);
  }
  append_region(article, result, finding);
  if (finding == result->findings.items)
    FOR_EACH (suggestion, result->suggestions)
      WRITE("<p>%s</p>\n", *suggestion);
  WRITE("</section>\n");
}

static void append_findings(Article *article) {
  size_t number = 0;
  FOR_EACH (result, article->review->report->results)
    for (size_t i = 0; result->verdict == VERDICT_VIOLATED && i < result->findings.count; i++) {
      if (!number)
        WRITE("<h2>Findings</h2>\n");
      append_finding(article, result, &result->findings.items[i], ++number);
    }
}

static void append_undecided(Article *article) {
  const char *id = anchor(article, "undecided", 1);
  WRITE("<h2 id=\"%s\">What was not decided</h2>\n", id);
  size_t empty = article->out->len;
  FOR_EACH (result, article->review->report->results) {
    const Check *check = result->check;
    if (result->more_findings)
      WRITE("<p><code>%s</code>: other rows may overlap too.</p>\n", check->id);
    if (result->verdict != VERDICT_UNKNOWN)
      continue;
    WRITE("<p><code class=\"unknown\">%s</code> %s</p>\n", check->id,
          describe_unknown(article->arena, result));
    if (check->cell)
      cell_tags_add(&article->tags, check->cell->place, (CellTag){false, "unknown", id});
  }
  if (article->out->len == empty)
    WRITE("<p>Every check above has a verdict.</p>\n");
}

static void append_diagnostics(Article *article) {
  const Diagnostics *diagnostics = &article->review->spec->diagnostics;
  if (!diagnostics->list.count)
    return;
  WRITE("<h2>%s</h2>\n<table class=\"list\">\n", diagnostics->error_count ? "Errors" : "Warnings");
  for (size_t i = 0; i < diagnostics->list.count; i++) {
    const Diagnostic *diagnostic = &diagnostics->list.items[i];
    CellTag tag = {false, arena_printf(article->arena, "W%zu", i + 1), anchor(article, "w", i + 1)};
    const char *severity = severity_name(diagnostic->severity);
    WRITE("<tr id=\"%s\"><th>%s</th><td class=\"%s\">%s</td><td>%s "
          "<span class=\"place\">%s [%s]</span></td></tr>\n",
          tag.anchor, tag.label, severity, severity, diagnostic->message,
          place_text(article->arena, diagnostic->place), diagnostic->code);
    if (diagnostic->place.line)
      cell_tags_add(&article->tags, diagnostic->place, tag);
  }
  WRITE("</table>\n");
}

static void append_article(GString *out, const Review *review, size_t position) {
  g_autoptr(Arena) arena = arena_new();
  Article *article = &(Article){arena, out, review, position, cell_tags_new(arena)};
  WRITE("<article>\n");
  append_head(article);
  if (review->report) {
    append_verdicts(article);
    append_assumed(article);
    append_undecided(article);
    append_findings(article);
  }
  append_diagnostics(article);
  if (review->report) {
    WRITE("<h2>The specification</h2>\n");
    html_document(out, review->spec, &article->tags);
    WRITE("<h2>Graphs</h2>\n");
    html_figures(out, review->spec);
  }
  WRITE("</article>\n");
}

void reviews_html(GString *out, ReviewList reviews) {
  g_autoptr(GString) body = g_string_new(NULL), title = g_string_new("Scruple report");
  for (size_t i = 0; i < reviews.count; i++)
    append_article(body, &reviews.items[i], i);
  if (reviews.count == 1)
    markup_append(title, ": %s", reviews.items[0].title);
  template_append(out, "resources/report/page.html",
                  (const char *[]){"title", title->str, "style",
                                   resource_text("resources/report/page.css"), "body", body->str,
                                   NULL});
}
