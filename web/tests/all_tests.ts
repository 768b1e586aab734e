// One program, so that all share one browser. tests/cases/viewer_page.sh runs it.

import "./analyses_test";
import "./shell_test";
import "./timeline_test";
