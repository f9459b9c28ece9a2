// Judges a header with no rows under it and nothing declared, so that readers can find tables.
#pragma once

#include "read/read.h"

HeaderTest spec_test_header;
