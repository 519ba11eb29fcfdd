// A ray tracer for spheres, with shadows and reflections. One thread per pixel; rays diverge as
// they miss, fall in shadow or bounce.

#define BOUNCES 4
#define FAR 1e30f
#define NEAR 0.01f

__device__ float3 operator+(float3 a, float3 b) {
  return make_float3(a.x + b.x, a.y + b.y, a.z + b.z);
}
__device__ float3 operator-(float3 a, float3 b) {
  return make_float3(a.x - b.x, a.y - b.y, a.z - b.z);
}
__device__ float3 operator*(float3 a, float s) { return make_float3(a.x * s, a.y * s, a.z * s); }
__device__ float inner(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
__device__ float3 unit(float3 a) { return a * rsqrtf(inner(a, a)); }
__device__ float3 xyz(float4 a) { return make_float3(a.x, a.y, a.z); }
__device__ unsigned toByte(float value) { return (unsigned)fminf(value * 255.0f + 0.5f, 255.0f); }

// The distance along the ray to a sphere (centre, radius), or FAR.
__device__ float intersect(float4 sphere, float3 origin, float3 direction) {
  float3 offset = xyz(sphere) - origin;
  float along = inner(offset, direction);
  float discriminant = along * along - inner(offset, offset) + sphere.w * sphere.w;
  if (discriminant < 0.0f)
    return FAR;
  float t = along - sqrtf(discriminant);
  return t > NEAR ? t : FAR;
}

// A material is a colour and a reflectivity.
__global__ void render(int width, int height, int count, const float4 *__restrict__ spheres,
                       const float4 *__restrict__ materials, unsigned *__restrict__ image) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height)
    return;

  float3 light = make_float3(0.48f, 0.64f, -0.6f);
  float3 origin = make_float3(0.0f, 0.0f, -8.0f);
  float3 direction = unit(make_float3(x - 0.5f * width, 0.5f * height - y, (float)width));
  float3 colour = make_float3(0.0f, 0.0f, 0.0f);
  float strength = 1.0f;

  for (int bounce = 0; bounce < BOUNCES; ++bounce) {
    int hit = -1;
    float nearest = FAR;
    for (int s = 0; s < count; ++s) {
      float t = intersect(spheres[s], origin, direction);
      if (t < nearest) {
        nearest = t;
        hit = s;
      }
    }
    if (hit < 0) {
      colour = colour + make_float3(0.5f, 0.7f, 1.0f) * (strength * (0.6f + 0.4f * direction.y));
      break;
    }

    origin = origin + direction * nearest;
    float3 normal = unit(origin - xyz(spheres[hit]));
    float diffuse = fmaxf(inner(normal, light), 0.0f);
    for (int s = 0; s < count && diffuse > 0.0f; ++s)
      if (intersect(spheres[s], origin, light) < FAR)
        diffuse = 0.0f;

    float4 material = materials[hit];
    colour = colour + xyz(material) * (strength * (1.0f - material.w) * (0.1f + 0.9f * diffuse));
    if (material.w == 0.0f)
      break;
    strength *= material.w;
    direction = direction - normal * (2.0f * inner(direction, normal));
  }
  image[y * width + x] = toByte(colour.x) | toByte(colour.y) << 8 | toByte(colour.z) << 16;
}
