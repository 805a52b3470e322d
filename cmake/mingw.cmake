# A toolchain for 64-bit Windows from Debian: clang and lld, over the headers and runtime libraries of MinGW-w64.
# MinGW's own GCC and linker take several times as long. The runtimes are linked statically, and programs run under wine.
include_guard()
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_C_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_CXX_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_ASM_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_OBJDUMP x86_64-w64-mingw32-objdump)
set(CMAKE_STRIP llvm-strip-19)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# Of Debian's two variants of MinGW, clang could otherwise take the one that has no std::thread.
execute_process(COMMAND x86_64-w64-mingw32-g++-posix -print-libgcc-file-name OUTPUT_VARIABLE gcc_folder
  COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET gcc_folder PARENT_PATH gcc_folder)
set(CMAKE_CXX_FLAGS_INIT
  "-stdlib++-isystem ${gcc_folder}/include/c++ -stdlib++-isystem ${gcc_folder}/include/c++/x86_64-w64-mingw32")
# libstdc++ was compiled to keep its thread-local variables this way.
string(APPEND CMAKE_CXX_FLAGS_INIT " -femulated-tls")
# clang 19 and MinGW-w64 10 would both define this function.
foreach(language C CXX)
  string(APPEND CMAKE_${language}_FLAGS_INIT " -D__INTRINSIC_DEFINED___cpuidex")
endforeach()
foreach(kind EXE SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "-fuse-ld=lld -static -pthread -L${gcc_folder} -Qunused-arguments")
endforeach()

# The host's libraries are of no use. Others are found through CMAKE_PREFIX_PATH.
set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
set(CMAKE_FIND_USE_PACKAGE_REGISTRY OFF)
set(CMAKE_IGNORE_PREFIX_PATH / /usr /usr/local)
