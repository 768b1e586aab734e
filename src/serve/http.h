/* Serves the page and the routes on loopback, to those who know the token. */
#pragma once

#include "serve/viewer.h"

enum {
    TOKEN_BYTES = 16
};

/* It must not move. */
struct server {
    struct viewer *viewer;
    struct MHD_Daemon *daemon;
    uint16_t port;
    char token[2 * TOKEN_BYTES + 1];
};

/* Takes the first free one of `port_count` ports from `port` on. Port 0 is any free one. */
bool server_start(struct server *server, struct viewer *viewer, unsigned port, unsigned port_count,
                  struct error *error);
/* Returns when every request has ended. */
void server_stop(struct server *server);
