// Linked into each program of an AddressSanitizer build that tests run, `butai` included.

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

// The usual status after a report is 1, which a test of bad input would take for the refusal that it expects.
// runProgram knows this one.
const char* __asan_default_options() { return "exitcode=86"; }
const char* __ubsan_default_options() { return "exitcode=86:print_stacktrace=1"; }

// libdbus, which only SDL calls, loses a buffer when it fails to start a session bus. libsndfile loses the settings of
// some Vorbis files that it writes, which only tests do.
const char* __lsan_default_suppressions() { return "leak:libdbus-1.so\nleak:libvorbisenc.so"; }
const char* __lsan_default_options() { return "print_suppressions=0"; }

// Keeps graphics drivers loaded. What Mesa holds in its globals would look leaked once they were unmapped.
int dlclose(void* /*library*/) { return 0; }
}
// NOLINTEND(readability-identifier-naming)
