#include "vectors.h"

#include <cuda_runtime.h>
#include <gtest/gtest.h>

class Dot : public testing::TestWithParam<int> {};

TEST_P(Dot, SumsProducts) {
  std::vector<float> twos(GetParam(), 2), threes(GetParam(), 3);
  EXPECT_EQ(vectors::dot(twos, threes), 6.0f * GetParam());
}

INSTANTIATE_TEST_SUITE_P(Sizes, Dot,
                         testing::Values(0, 1, 31, 32, 127, 128, 129, 1000, 4096, 65537, 1 << 20));

TEST(Gather, PicksValues) {
  EXPECT_EQ(vectors::gather({5, 6, 7}, {2, 0, 2}), (std::vector<float>{7, 5, 7}));
}

TEST(Device, Exists) {
  int count = 0;
  ASSERT_EQ(cudaGetDeviceCount(&count), cudaSuccess);
  EXPECT_GE(count, 1);
}

// A failed device assertion spoils CUDA for the whole process, so it needs a death test.
[[noreturn]] static void gatherOutOfRange() {
  try {
    vectors::gather({1}, {1});
  } catch (const std::runtime_error &error) {
    std::fputs(error.what(), stderr);
    std::exit(3);
  }
  std::exit(0);
}

// This style forks. As with a GPU, the child can use CUDA only if the parent has not yet.
TEST(FastDeathTest, DeviceAssertion) {
  GTEST_FLAG_SET(death_test_style, "fast");
  EXPECT_EXIT(gatherOutOfRange(), testing::ExitedWithCode(3), "cudaErrorAssert");
  EXPECT_EQ(vectors::dot({2}, {4}), 8);
  EXPECT_DEATH(vectors::dot({1}, {1, 2}), "x.size\\(\\) == y.size\\(\\)");
}

TEST(ThreadsafeDeathTest, DeviceAssertion) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EQ(vectors::dot({2}, {4}), 8);
  EXPECT_EXIT(gatherOutOfRange(), testing::ExitedWithCode(3), "cudaErrorAssert");
}
