# Clang for Microsoft's target, by either of its drivers. Linux has no Windows SDK, so MinGW's
# headers stand in, and nothing can be linked. The processor is one that could fuse multiplies.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER_TARGET x86_64-pc-windows-msvc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_RC_COMPILER llvm-rc)
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES /usr/x86_64-w64-mingw32/include)
set(CMAKE_C_FLAGS_INIT "-march=haswell -Xclang -fgnuc-version=4.9 -fno-ms-compatibility")
