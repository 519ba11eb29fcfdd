# .gitlab-ci.yml for a CMake project, on a runner with no GPU.
# Push the image of the Dockerfile beside this file to the project's registry as "cucc".
cuda-on-cpu:
  image: $CI_REGISTRY_IMAGE/cucc
  variables:
    CUCC_CACHE_DIR: $CI_PROJECT_DIR/.cucc-cache
  cache:
    key: cucc-kernels
    paths: [.cucc-cache]
  script:
    - cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release
    - cmake --build build
    - ctest --test-dir build --parallel "$(nproc)" --output-on-failure --output-junit report.xml
  artifacts:
    when: always
    reports:
      junit: build/report.xml
