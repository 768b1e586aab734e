# shellcheck shell=bash
# Runs the programs in web/tests, which drive Chromium. It needs tests/support/harness.sh.

# shellcheck source=tests/support/server.sh
source "$TESTS/support/server.sh"

for tool in chromium esbuild node; do
    command -v "$tool" >/dev/null || skip "there is no $tool"
done
[ -d "$ROOT/web/node_modules/playwright-core" ] || skip "run 'npm ci' in web/ first"

# in_browser NAME [ARG...]: runs web/tests/NAME.ts.
in_browser() {
    esbuild "$ROOT/web/tests/$1.ts" --bundle --platform=node --external:playwright-core \
        --sourcemap=inline --log-level=warning --outfile="$1.cjs" &&
        CHROMIUM=$(command -v chromium) NODE_PATH=$ROOT/web/node_modules \
            node --enable-source-maps --test-reporter=spec "$1.cjs" "${@:2}"
}
