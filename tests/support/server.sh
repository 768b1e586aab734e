# shellcheck shell=bash
# Starts `strandprof view`, and asks it things. It needs tests/support/harness.sh.

# start_server [ARG...]: sets SERVER (its pid), ORIGIN and TOKEN. Its messages go to server.txt.
start_server() {
    rm -f url.fifo
    mkfifo url.fifo
    # It ends with this script, however that does.
    setpriv --pdeathsig TERM strandprof view "$@" <&0 >url.fifo 2>server.txt &
    SERVER=$!
    local url
    read -r url <url.fifo || { cat server.txt && exit 1; }
    ORIGIN=${url%%/\?*}
    TOKEN=${url##*token=}
}

# serve [ARG...]: on any free port, and with no browser.
serve() {
    start_server --port 0 --no-open "$@"
}

# Returns the server's exit status.
stop_server() {
    kill "$SERVER"
    wait "$SERVER"
}

# url_of ROUTE[?QUERY]
url_of() {
    local separator='?'
    [[ $1 = *\?* ]] && separator='&'
    echo "$ORIGIN/api/$1${separator}token=$TOKEN"
}

# fetch CURL_ARG...: with no proxy and no settings of the user's.
fetch() {
    curl -q --silent --globoff --noproxy '*' "$@"
}

# api ROUTE[?QUERY] [CURL_ARG...]
api() {
    fetch "$(url_of "$1")" "${@:2}"
}
