#pragma once

// LeetCode files use the standard library unqualified, and include nothing.
namespace std {}
using namespace std;
