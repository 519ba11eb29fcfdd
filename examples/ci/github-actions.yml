# .github/workflows/test.yml for a CMake project, on a hosted runner with no GPU.
# Set the repository variable CUCC_TARBALL_URL to where you keep ./dev package's tarball.
name: Test
on: [push, pull_request]

jobs:
  cuda-on-cpu:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Unpack cucc
        env:
          URL: ${{ vars.CUCC_TARBALL_URL }}
        run: |
          mkdir "$RUNNER_TEMP/cucc"
          curl -fsSL "$URL" | tar -xz --strip-components=1 -C "$RUNNER_TEMP/cucc"
          echo "$RUNNER_TEMP/cucc/bin" >> "$GITHUB_PATH"
          echo "CMAKE_TOOLCHAIN_FILE=$RUNNER_TEMP/cucc/share/cucc/toolchain.cmake" >> "$GITHUB_ENV"
      - run: cmake -S . -B build -DCMAKE_BUILD_TYPE=Release
      - run: cmake --build build --parallel "$(nproc)"
      - run: ctest --test-dir build --parallel "$(nproc)" --output-on-failure
