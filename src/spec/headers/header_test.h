// Lets the readers of sheets tell a header from any other row.
#pragma once

#include "read/read.h"

HeaderTest spec_test_header;
