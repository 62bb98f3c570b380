/* Pictures and the server need libraries that would slow every start. So they are in nimber-view, which is
 * this same command line with them added, and lies beside it. */
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "cli.h"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define own_path(path) (_NSGetExecutablePath(path, &(uint32_t){PATH_MAX}) == 0 && strchr(path, '/'))
#else
#define own_path(path) (readlink("/proc/self/exe", path, PATH_MAX - 1) > 0)
#endif

static int hand_over(struct cli *cli) {
    static const char name[] = "nimber-view";
    char path[PATH_MAX + sizeof name] = "";
    char *folder_end = own_path(path) ? strrchr(path, '/') + 1 : path;
    memcpy(folder_end, name, sizeof name);
    execvp(path, cli->arguments);
    return fail(cli, NIMBER_SYSTEM, _("cannot start %s: %s"), path, _(strerror(errno)));
}

int run_plot(struct cli *cli) { return hand_over(cli); }
int run_serve(struct cli *cli) { return hand_over(cli); }
