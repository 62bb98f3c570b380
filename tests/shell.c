/* Runs the built programs as a user would. */
#include <sys/wait.h>
#include <unistd.h>

#include "support.h"

static char folder[] = "/tmp/nimber-test-XXXXXX";
static bool opened;

const char *built(const char *program) { return string("%s/%s", BUILD_DIR, program); }

static void open_folder(void) {
    if (opened) return;
    assert_non_null(mkdtemp(folder));
    assert_int_equal(symlink(source_path("examples"), string("%s/examples", folder)), 0);
    setenv("PATH", string("%s:%s", BUILD_DIR, getenv("PATH")), 1);
    setenv("LANGUAGE", "en", 1);
    setenv("TEST_FOLDER", folder, 1);
    opened = true;
}

const char *write_file(const char *name, const char *text) {
    open_folder();
    const char *path = string("%s/%s", folder, name);
    (void)remove(path);
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
    return path;
}

struct run shell(const char *format, ...) {
    open_folder();
    char *command;
    va_list arguments;
    va_start(arguments, format);
    assert_true(vasprintf(&command, format, arguments) > 0);
    va_end(arguments);
    setenv("TEST_COMMAND", command, 1);
    free(command);

    static const char script[] = "cd \"$TEST_FOLDER\" && bash -c \"$TEST_COMMAND\" 2>.stderr </dev/null";
    FILE *out = popen(script, "r"); // NOLINT(cert-env33-c)
    assert_non_null(out);
    struct run run = {.out = read_stream(out)};
    int status = pclose(out);
    run.status = WEXITSTATUS(status);
    FILE *err = fopen(string("%s/.stderr", folder), "r");
    assert_non_null(err);
    run.err = read_stream(err);
    (void)fclose(err);
    CHECK(!strstr(run.err, "Sanitizer") && !strstr(run.err, "runtime error"), "%s", run.err);
    return run;
}

void shell_close(void) {
    if (opened) assert_int_equal(system("rm -rf \"$TEST_FOLDER\""), 0); // NOLINT(cert-env33-c)
}
