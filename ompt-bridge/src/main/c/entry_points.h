/* OMPT's 19 entry points for the host, as a tool finds them through its lookup function. */
#pragma once

#include "ompt_abi.h"

ompt_function_lookup_t entry_points_of(int tool_number);
