#include "listen.h"

#include <errno.h>
#include <stdbool.h>

#ifdef _WIN32
static MHD_socket new_socket(void) {
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    return WSASocketW(AF_INET, SOCK_STREAM, 0, NULL, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
}

/* Here SO_REUSEADDR would let another program take the port over. */
#define PORT_OPTION SO_EXCLUSIVEADDRUSE
#define SOCKET_ERRNO (WSAGetLastError() == WSAEADDRINUSE ? EADDRINUSE : EACCES)
#else
#include <arpa/inet.h>
#include <fcntl.h>
#include <unistd.h>

static MHD_socket new_socket(void) {
    int made = socket(AF_INET, SOCK_STREAM, 0);
    if (made >= 0) (void)fcntl(made, F_SETFD, FD_CLOEXEC);
    return made;
}

#define PORT_OPTION SO_REUSEADDR
#define SOCKET_ERRNO errno
#define closesocket close
#endif

MHD_socket listen_on(uint16_t wanted, unsigned *port) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(wanted), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    MHD_socket listener = new_socket();
    bool made = listener != MHD_INVALID_SOCKET;
    if (made && setsockopt(listener, SOL_SOCKET, PORT_OPTION, (const void *)&(int){1}, sizeof(int)) == 0 &&
        bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        return listener;
    }
    int error = SOCKET_ERRNO;
    if (made) closesocket(listener);
    errno = error;
    return MHD_INVALID_SOCKET;
}
