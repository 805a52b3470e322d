# GNU ld takes a hundred times as long as lld here, and Debian's MinGW driver can start no other linker. clang's can.
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-libgcc-file-name OUTPUT_VARIABLE libgcc)
cmake_path(GET libgcc PARENT_PATH gcc_libraries)
set(CMAKE_CXX_LINK_EXECUTABLE "clang++-19 --target=x86_64-w64-mingw32 -fuse-ld=lld -pthread -L${gcc_libraries} \
<LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
