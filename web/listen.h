#ifndef WEB_LISTEN_H
#define WEB_LISTEN_H

#include <microhttpd.h>

/* A socket on the loopback address. It is not left to libmicrohttpd, so that errno says why there is none. */
MHD_socket listen_on(uint16_t wanted, unsigned *port);

#endif
