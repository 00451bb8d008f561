// Each texture and surface instruction gets its coordinates, layer, level and gradients in order.
// flags:
#include <cstdio>
#include <vector>

constexpr int Side = 8, Levels = 2;

// A texel tells where it lies.
__host__ __device__ int texel(int level, int x, int y = 0, int z = 0) {
  return 10000 * level + 100 * z + 10 * y + x;
}

struct Image {
  cudaTextureObject_t texture;
  cudaSurfaceObject_t surface;
};

Image makeImage(int height, int depth, unsigned flags) {
  cudaMipmappedArray_t mipmap;
  auto format = cudaCreateChannelDesc<int2>();
  cudaMallocMipmappedArray(&mipmap, &format, make_cudaExtent(Side, height, depth), Levels,
                           flags | cudaArraySurfaceLoadStore);
  cudaResourceDesc resource = {};
  for (int level = Levels - 1; level >= 0; --level) {
    int w = Side >> level, h = max(height >> level, 1), d = max(flags ? depth : depth >> level, 1);
    std::vector<int2> texels;
    for (int i = 0; i < w * h * d; ++i) {
      int value = texel(level, i % w, i / w % h, i / w / h);
      texels.push_back({value, -value});
    }
    cudaGetMipmappedArrayLevel(&resource.res.array.array, mipmap, level);
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(texels.data(), w * sizeof(int2), w, h);
    copy.dstArray = resource.res.array.array;
    copy.extent = make_cudaExtent(w, h, d);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
  }
  Image image;
  cudaCreateSurfaceObject(&image.surface, &resource);
  resource.resType = cudaResourceTypeMipmappedArray;
  resource.res.mipmap.mipmap = mipmap;
  cudaTextureDesc sampling = {};
  sampling.normalizedCoords = 1;
  sampling.maxMipmapLevelClamp = Levels - 1;
  cudaCreateTextureObject(&image.texture, &resource, &sampling, nullptr);
  return image;
}

struct Images {
  Image line, plane, volume, lines, planes, cube, cubes;
};

__device__ int failedLine;
#define EXPECT(condition) (failedLine = (condition) ? failedLine : __LINE__)
__device__ bool operator==(int2 got, int want) { return got.x == want && got.y == -want; }

__global__ void sample(Images is) {
  // These are texel (2, 4, 6) of the first level and (1, 2, 3) of the second.
  float x = 2.5f / Side, y = 4.5f / Side, z = 6.5f / Side;
  float2 none2 = {}, steep2 = {0, 1};
  float4 none4 = {}, steep4 = {0, 0, 4, 0};
  EXPECT(tex1D<int2>(is.line.texture, x) == texel(0, 2));
  EXPECT(tex1DLod<int2>(is.line.texture, x, 1) == texel(1, 1));
  EXPECT(tex1DGrad<int2>(is.line.texture, x, 0, 1) == texel(1, 1));
  EXPECT(tex2D<int2>(is.plane.texture, x, y) == texel(0, 2, 4));
  EXPECT(tex2DLod<int2>(is.plane.texture, x, y, 1) == texel(1, 1, 2));
  EXPECT(tex2DGrad<int2>(is.plane.texture, x, y, none2, steep2) == texel(1, 1, 2));
  EXPECT(tex2DGrad<int2>(is.plane.texture, x, y, none2, none2) == texel(0, 2, 4));
  EXPECT(tex3D<int2>(is.volume.texture, x, y, z) == texel(0, 2, 4, 6));
  EXPECT(tex3DLod<int2>(is.volume.texture, x, y, z, 1) == texel(1, 1, 2, 3));
  EXPECT(tex3DGrad<int2>(is.volume.texture, x, y, z, none4, steep4) == texel(1, 1, 2, 3));
  EXPECT(tex1DLayered<int2>(is.lines.texture, x, 5) == texel(0, 2, 0, 5));
  EXPECT(tex1DLayeredLod<int2>(is.lines.texture, x, 5, 1) == texel(1, 1, 0, 5));
  EXPECT(tex1DLayeredGrad<int2>(is.lines.texture, x, 5, 1, 0) == texel(1, 1, 0, 5));
  EXPECT(tex2DLayered<int2>(is.planes.texture, x, y, 5) == texel(0, 2, 4, 5));
  EXPECT(tex2DLayeredLod<int2>(is.planes.texture, x, y, 5, 1) == texel(1, 1, 2, 5));
  EXPECT(tex2DLayeredGrad<int2>(is.planes.texture, x, y, 5, steep2, none2) == texel(1, 1, 2, 5));

  // On the third face, +y, the other two axes run from -1 to 1.
  float s = 2 * x - 1, t = 2 * y - 1;
  EXPECT(texCubemap<int2>(is.cube.texture, s, 1, t) == texel(0, 2, 4, 2));
  EXPECT(texCubemapLod<int2>(is.cube.texture, s, 1, t, 1) == texel(1, 1, 2, 2));
  EXPECT(texCubemapGrad<int2>(is.cube.texture, s, 1, t, none4, steep4) == texel(1, 1, 2, 2));
  EXPECT(texCubemapLayered<int2>(is.cubes.texture, s, 1, t, 1) == texel(0, 2, 4, 8));
  EXPECT(texCubemapLayeredLod<int2>(is.cubes.texture, s, 1, t, 1, 1) == texel(1, 1, 2, 8));
  EXPECT(texCubemapLayeredGrad<int2>(is.cubes.texture, s, 1, t, 1, steep4, none4) ==
         texel(1, 1, 2, 8));

  bool resident = false;
  EXPECT(tex2DLayeredLod<int2>(is.planes.texture, x, y, 5, 1, &resident) == texel(1, 1, 2, 5));
  EXPECT(resident);
  int4 corners = tex2Dgather<int4>(is.plane.texture, 3.f / Side, 5.f / Side, 1);
  EXPECT(corners.x == -texel(0, 2, 5) && corners.z == -texel(0, 3, 4));
}

__global__ void loadAndStore(Images is) {
  const int x = 2 * sizeof(int2), outside = Side * sizeof(int2);
  EXPECT(surf1Dread<int2>(is.line.surface, x) == texel(0, 2));
  EXPECT(surf1Dread<int2>(is.line.surface, outside, cudaBoundaryModeZero) == 0);
  EXPECT(surf1Dread<int2>(is.line.surface, outside, cudaBoundaryModeClamp) == texel(0, Side - 1));
  EXPECT(surf2Dread<int2>(is.plane.surface, x, 4) == texel(0, 2, 4));
  EXPECT(surf3Dread<int2>(is.volume.surface, x, 4, 6) == texel(0, 2, 4, 6));
  EXPECT(surf1DLayeredread<int2>(is.lines.surface, x, 5) == texel(0, 2, 0, 5));
  EXPECT(surf2DLayeredread<int2>(is.planes.surface, x, 4, 5) == texel(0, 2, 4, 5));
  EXPECT(surfCubemapread<int2>(is.cube.surface, x, 4, 3) == texel(0, 2, 4, 3));
  EXPECT(surfCubemapLayeredread<int2>(is.cubes.surface, x, 4, 9) == texel(0, 2, 4, 9));

  surf3Dwrite(make_short4(1, -2, 3, -4), is.volume.surface, x, 4, 6);
  EXPECT(surf3Dread<unsigned long long>(is.volume.surface, x, 4, 6) == 0xfffc0003fffe0001);
  surf2DLayeredwrite(make_float2(1.5f, -2), is.planes.surface, x, 4, 5);
  EXPECT(surf2DLayeredread<float2>(is.planes.surface, x, 4, 5).y == -2);
  surf2Dwrite(0x1122334455667788ll, is.plane.surface, x, 4);
  EXPECT(surf2Dread<ushort4>(is.plane.surface, x, 4).z == 0x3344);
}

__global__ void fetch(cudaTextureObject_t bytes, cudaTextureObject_t normalized) {
  char4 got = tex1Dfetch<char4>(bytes, 1);
  EXPECT(got.x == 5 && got.y == -6 && got.w == 127);
  EXPECT(tex1Dfetch<float4>(normalized, 1).w == 1);
}

cudaTextureObject_t makeBytes(cudaTextureReadMode mode) {
  const char4 bytes[] = {{1, 2, 3, 4}, {5, -6, 7, 127}};
  cudaResourceDesc resource = {cudaResourceTypeLinear};
  cudaMalloc(&resource.res.linear.devPtr, sizeof bytes);
  cudaMemcpy(resource.res.linear.devPtr, bytes, sizeof bytes, cudaMemcpyHostToDevice);
  resource.res.linear.desc = cudaCreateChannelDesc<char4>();
  resource.res.linear.sizeInBytes = sizeof bytes;
  cudaTextureDesc sampling = {};
  sampling.readMode = mode;
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  return texture;
}

int main() {
  Images images = {makeImage(0, 0, 0),
                   makeImage(Side, 0, 0),
                   makeImage(Side, Side, 0),
                   makeImage(0, 6, cudaArrayLayered),
                   makeImage(Side, 6, cudaArrayLayered),
                   makeImage(Side, 6, cudaArrayCubemap),
                   makeImage(Side, 12, cudaArrayCubemap | cudaArrayLayered)};
  sample<<<1, 1>>>(images);
  loadAndStore<<<1, 1>>>(images);
  fetch<<<1, 1>>>(makeBytes(cudaReadModeElementType), makeBytes(cudaReadModeNormalizedFloat));
  int line = -1;
  cudaMemcpyFromSymbol(&line, failedLine, sizeof line);
  cudaError_t error = cudaGetLastError();
  if (line || error)
    printf("line %d, %s\n", line, cudaGetErrorString(error));
  return line || error;
}
