// The report of `check` as one printable page for a review meeting. It has no script, and loads
// nothing.
#pragma once

#include "emit/report/review.h"

void reviews_html(GString *out, ReviewList reviews);
