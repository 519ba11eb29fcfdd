// A step of the build, which has the library precompile its preludes.
extern "C" bool nvrtcCuccPrecompilePreludes();

int main() { return nvrtcCuccPrecompilePreludes() ? 0 : 1; }
