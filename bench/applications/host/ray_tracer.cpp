#include "bench.h"

namespace {

struct Vector {
  double x, y, z;

  Vector operator+(Vector b) const { return {x + b.x, y + b.y, z + b.z}; }
  Vector operator-(Vector b) const { return {x - b.x, y - b.y, z - b.z}; }
  Vector operator*(double s) const { return {x * s, y * s, z * s}; }
  double dot(Vector b) const { return x * b.x + y * b.y + z * b.z; }
  Vector normalized() const { return *this * (1 / std::sqrt(dot(*this))); }
};

Vector vectorOf(const float4 &a) { return {a.x, a.y, a.z}; }

struct Scene {
  std::vector<float4> spheres, materials;

  /// The first sphere along a ray, or -1, and the distance to it.
  std::pair<int, double> cast(Vector origin, Vector direction) const {
    std::pair<int, double> hit(-1, INFINITY);
    for (size_t s = 0; s < spheres.size(); ++s) {
      const Vector offset = vectorOf(spheres[s]) - origin;
      const double along = offset.dot(direction), radius = spheres[s].w;
      const double discriminant = along * along - offset.dot(offset) + radius * radius;
      if (discriminant < 0)
        continue;
      const double t = along - std::sqrt(discriminant);
      if (t > 0.01 && t < hit.second)
        hit = {s, t};
    }
    return hit;
  }

  Vector trace(Vector origin, Vector direction, int bounces) const {
    const auto [hit, distance] = cast(origin, direction);
    if (hit < 0)
      return Vector{0.5, 0.7, 1} * (0.6 + 0.4 * direction.y);
    const Vector sun{0.48, 0.64, -0.6}, point = origin + direction * distance;
    const Vector normal = (point - vectorOf(spheres[hit])).normalized();
    const double diffuse = normal.dot(sun) > 0 && cast(point, sun).first < 0 ? normal.dot(sun) : 0;
    const double mirror = materials[hit].w;
    const Vector own = vectorOf(materials[hit]) * ((1 - mirror) * (0.1 + 0.9 * diffuse));
    if (mirror == 0 || bounces == 1)
      return own;
    return own +
           trace(point, direction - normal * (2 * direction.dot(normal)), bounces - 1) * mirror;
  }
};

} // namespace

void bench::workload(Run &run) {
  constexpr int kTile = 16, kColumns = 8, kRows = 5, kSpheres = kColumns * kRows;
  const int width = run.pick(56, 700), height = run.pick(36, 440);
  // One sphere to each cell of a grid, so that the work varies little with the seed.
  Scene scene;
  auto between = [&](float low, float high) { return run.random.between(low, high); };
  for (int s = 0; s < kSpheres; ++s) {
    const int column = s % kColumns, row = s / kColumns;
    scene.spheres.push_back({column - between(3.3f, 3.7f), row - between(1.8f, 2.2f),
                             between(-1, 2), between(0.4f, 0.6f)});
    scene.materials.push_back(
        {between(0.2f, 1), between(0.2f, 1), between(0.2f, 1), s % 3 ? between(0.2f, 0.8f) : 0});
  }

  Buffer<float4> spheres(scene.spheres), materials(scene.materials);
  Buffer<unsigned> deviceImage(width * height);
  const dim3 grid(ceilDiv(width, kTile), ceilDiv(height, kTile)), block(kTile, kTile);
  run.measure([&] {
    LAUNCH(render, grid, block, width, height, kSpheres, spheres, materials, deviceImage);
  });

  const auto image = deviceImage.download();
  int differing = 0;
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x) {
      const unsigned pixel = image[y * width + x];
      if (pixel >> 24)
        fail("wrong result: pixel (%d, %d) is %#x", x, y, pixel);
      const Vector direction{x - 0.5 * width, 0.5 * height - y, 1.0 * width};
      const Vector got{1.0 * (pixel & 255), 1.0 * (pixel >> 8 & 255), 1.0 * (pixel >> 16)};
      const Vector error = got - scene.trace({0, 0, -8}, direction.normalized(), 4) * 255;
      differing += error.dot(error) > 3;
    }
  // Rounding decides whether a grazing ray hits, so a few pixels on edges may differ outright.
  if (differing > 8 + width * height / 1000)
    fail("wrong result: %d of %d pixels differ", differing, width * height);
}
