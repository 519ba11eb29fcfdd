// OpenCL twin of ray_tracer.cu.

#define BOUNCES 4
#define FAR 1e30f
#define NEAR 0.01f

float inner(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
float3 unit(float3 a) { return a * rsqrt(inner(a, a)); }
float3 xyz(float4 a) { return (float3)(a.x, a.y, a.z); }
uint toByte(float value) { return (uint)fmin(value * 255.0f + 0.5f, 255.0f); }

// The distance along the ray to a sphere (centre, radius), or FAR.
float intersect(float4 sphere, float3 origin, float3 direction) {
  float3 offset = xyz(sphere) - origin;
  float along = inner(offset, direction);
  float discriminant = along * along - inner(offset, offset) + sphere.w * sphere.w;
  if (discriminant < 0.0f)
    return FAR;
  float t = along - sqrt(discriminant);
  return t > NEAR ? t : FAR;
}

// A material is a colour and a reflectivity.
__kernel void render(int width, int height, int count, __global const float4 *restrict spheres,
                     __global const float4 *restrict materials, __global uint *restrict image) {
  Index x = globalId(0);
  Index y = globalId(1);
  if (x >= width || y >= height)
    return;

  float3 light = (float3)(0.48f, 0.64f, -0.6f);
  float3 origin = (float3)(0.0f, 0.0f, -8.0f);
  float3 direction = unit((float3)(x - 0.5f * width, 0.5f * height - y, (float)width));
  float3 colour = (float3)(0.0f, 0.0f, 0.0f);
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
      colour = colour + (float3)(0.5f, 0.7f, 1.0f) * (strength * (0.6f + 0.4f * direction.y));
      break;
    }

    origin = origin + direction * nearest;
    float3 normal = unit(origin - xyz(spheres[hit]));
    float diffuse = fmax(inner(normal, light), 0.0f);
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
