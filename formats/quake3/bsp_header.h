#pragma once

#include "formats/quake3/bsp.h"

namespace ogrecook::quake3 {

constexpr std::array<char, 4> kBspMagic{'I', 'B', 'S', 'P'};

struct BspHeader {
    std::array<char, 4> magic = kBspMagic;
    int32_t version = 0;
    std::array<Range, kLumpCount> lumps{};  // in bytes

    Range& operator[](Lump lump) { return lumps[static_cast<size_t>(lump)]; }
    const Range& operator[](Lump lump) const { return lumps[static_cast<size_t>(lump)]; }
};

static_assert(sizeof(ShaderReference) == 72 && sizeof(Plane) == 16 && sizeof(Node) == 36 && sizeof(Leaf) == 48 &&
              sizeof(Model) == 40 && sizeof(Brush) == 12 && sizeof(BrushSide) == 8 && sizeof(Vertex) == 44 &&
              sizeof(Fog) == 72 && sizeof(Surface) == 104);

// Calls visit(lump, records) for each lump that is a plain array.
template <class Map, class Visitor>
void forEachArrayLump(Map& map, Visitor visit) {
    visit(Lump::Shaders, map.shaders);
    visit(Lump::Planes, map.planes);
    visit(Lump::Nodes, map.nodes);
    visit(Lump::Leaves, map.leaves);
    visit(Lump::LeafSurfaces, map.leafSurfaces);
    visit(Lump::Models, map.models);
    visit(Lump::Brushes, map.brushes);
    visit(Lump::BrushSides, map.brushSides);
    visit(Lump::Vertices, map.vertices);
    visit(Lump::Indices, map.indices);
    visit(Lump::Fogs, map.fogs);
    visit(Lump::Surfaces, map.surfaces);
    visit(Lump::Lightmaps, map.lightmaps);
}

}  // namespace ogrecook::quake3
