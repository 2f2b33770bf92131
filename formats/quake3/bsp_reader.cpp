#include <algorithm>
#include <cmath>

#include "formats/base/byte_reader.h"
#include "formats/quake3/bsp_header.h"

namespace ogrecook::quake3 {
namespace {

// Real surfaces share indices, and a few share vertices. This many uses of each bounds the work that a small file asks.
constexpr uint64_t kMaxSharing = 64;

std::string_view nameOf(Lump lump) {
    constexpr std::array<std::string_view, kLumpCount> kNames{
        "entities",     "shaders",  "planes",    "nodes",       "leaves",    "leaf surfaces",
        "leaf brushes", "models",   "brushes",   "brush sides", "vertices",  "indices",
        "fogs",         "surfaces", "lightmaps", "light grid",  "visibility"};
    return kNames[static_cast<size_t>(lump)];
}

// Compilers leave NaN in attributes that a surface does not use. Returns whether there was nothing to do.
template <class Vector>
bool zeroNonsense(Vector& attribute) {
    bool wasSound = true;
    for (int axis = 0; axis < Vector::length(); ++axis) {
        if (std::abs(attribute[axis]) <= kMaxCoordinate) continue;
        attribute[axis] = 0;
        wasSound = false;
    }
    return wasSound;
}

class BspReader {
public:
    BspReader(ByteSpan bytes, std::string_view file, Diagnostics& diagnostics)
        : bytes_(bytes), file_(file), diagnostics_(diagnostics) {}

    Bsp read() {
        readHeader();
        forEachArrayLump(map_, [&]<class Record>(Lump lump, std::vector<Record>& records) {
            const size_t size = lump == Lump::Lightmaps ? kLightmapBytes : sizeof(Record);
            const ByteSpan content = lumpBytes(lump);
            if (content.size() % size != 0) {
                failLump(lump, fmt::format("has {} bytes, which is no multiple of {}", content.size(), size));
            }
            records = ByteReader(content, file_).readArray<Record>(content.size() / sizeof(Record));
            counts_[static_cast<size_t>(lump)] = records.size();
        });
        readVisibility();
        map_.entities = readEntities(asText(lumpBytes(Lump::Entities)),
                                     Place::atByte(file_, header_[Lump::Entities].first), diagnostics_);
        if (map_.models.empty()) failLump(Lump::Models, "is empty, so there is no world");
        checkTree();
        checkModels();
        checkFogs();
        checkSurfaces();
        return std::move(map_);
    }

private:
    // The record that is being checked.
    struct Subject {
        Lump lump;
        std::string_view noun;
        size_t index;
        size_t size;
    };

    void readHeader() {
        ByteReader reader(bytes_, file_);
        reader.describe("the header");
        if (reader.read<std::array<char, 4>>() != kBspMagic) {
            fail("bsp/format", Place::atByte(file_, 0), "not a Quake 3 map: it does not start with IBSP",
                 "maps of Quake, Half-Life, Source and Raven's games have the same extension and other formats");
        }
        map_.version = reader.read<int32_t>();
        if (map_.version != 46 && map_.version != 47) {
            fail("bsp/version", Place::atByte(file_, 4),
                 fmt::format("IBSP version {} is not supported; Quake 3 maps are 46 or 47", map_.version),
                 map_.version == 38 ? "this is a Quake 2 map" : "");
        }
        reader.seek(0);
        header_ = reader.read<BspHeader>();
        for (size_t lump = 0; lump < kLumpCount; ++lump) {
            const auto [offset, size] = header_.lumps[lump];
            if (size > 0 && uint64_t{offset} + size > bytes_.size()) {
                failLump(static_cast<Lump>(lump), fmt::format("has {} bytes at offset {}, but the file ends at {}",
                                                              size, offset, bytes_.size()));
            }
        }
    }

    ByteSpan lumpBytes(Lump lump) const {
        return header_[lump].count == 0 ? ByteSpan() : bytes_.subspan(header_[lump].first, header_[lump].count);
    }

    void readVisibility() {
        ByteReader reader(lumpBytes(Lump::Visibility), file_);
        if (reader.atEnd()) return;
        if (reader.remaining() < 2 * sizeof(uint32_t)) failLump(Lump::Visibility, "is shorter than its header");
        Visibility& visibility = map_.visibility;
        visibility.clusterCount = reader.read<uint32_t>();
        visibility.rowBytes = reader.read<uint32_t>();
        const uint64_t size = uint64_t{visibility.clusterCount} * visibility.rowBytes;
        if (uint64_t{visibility.rowBytes} * 8 < visibility.clusterCount || size > reader.remaining()) {
            failLump(Lump::Visibility, fmt::format("cannot hold {} clusters in rows of {} bytes within {} bytes",
                                                   visibility.clusterCount, visibility.rowBytes, reader.remaining()));
        }
        visibility.rows = reader.readArray<uint8_t>(size);
    }

    [[noreturn]] void failLump(Lump lump, std::string_view fault) const {
        const size_t entry = offsetof(BspHeader, lumps) + static_cast<size_t>(lump) * sizeof(Range);
        fail("bsp/lump", Place::atByte(file_, entry), fmt::format("the {} lump {}", nameOf(lump), fault));
    }

    [[noreturn]] void failRecord(std::string_view code, const Subject& subject, std::string_view fault) const {
        fail(code, Place::atByte(file_, header_[subject.lump].first + subject.index * subject.size),
             fmt::format("{} {} in the {} lump {}", subject.noun, subject.index, nameOf(subject.lump), fault));
    }

    void checkIndex(const Subject& subject, uint32_t index, Lump target) const {
        checkRange(subject, {index, 1}, target);
    }

    void checkRange(const Subject& subject, Range range, Lump target) const {
        const size_t available = counts_[static_cast<size_t>(target)];
        if (range.count == 0 || uint64_t{range.first} + range.count <= available) return;
        const int64_t first = static_cast<int32_t>(range.first);
        const std::string used =
            range.count == 1 ? fmt::format("entry {}", first) : fmt::format("{} entries from {}", range.count, first);
        failRecord("bsp/index", subject,
                   fmt::format("refers to {} of the {} lump, which has {}", used, nameOf(target), available));
    }

    void checkSharing(Lump user, uint64_t uses, Lump target) const {
        if (uses > kMaxSharing * bytes_.size() / sizeof(Vertex)) {
            failLump(user, fmt::format("uses {} entries of the {} lump in all, too many for a file of this size", uses,
                                       nameOf(target)));
        }
    }

    void checkTree() const {
        for (size_t i = 0; i < map_.nodes.size(); ++i) {
            const Subject subject{Lump::Nodes, "node", i, sizeof(Node)};
            checkIndex(subject, map_.nodes[i].plane, Lump::Planes);
            for (const int32_t child : map_.nodes[i].children) {
                checkIndex(subject, child < 0 ? ~child : child, child < 0 ? Lump::Leaves : Lump::Nodes);
                if (child >= 0 && static_cast<size_t>(child) <= i) {
                    failRecord("bsp/index", subject, fmt::format("leads back to node {}", child));
                }
            }
        }
        uint64_t uses = 0;
        for (size_t i = 0; i < map_.leaves.size(); ++i) {
            const Subject subject{Lump::Leaves, "leaf", i, sizeof(Leaf)};
            const Leaf& leaf = map_.leaves[i];
            checkRange(subject, leaf.surfaces, Lump::LeafSurfaces);
            uses += leaf.surfaces.count;
            const uint32_t clusters = map_.visibility.clusterCount;
            if (clusters > 0 && leaf.cluster >= int64_t{clusters}) {
                failRecord("bsp/index", subject,
                           fmt::format("is in cluster {}, but the visibility lump has {}", leaf.cluster, clusters));
            }
        }
        checkSharing(Lump::Leaves, uses, Lump::LeafSurfaces);
        for (size_t i = 0; i < map_.leafSurfaces.size(); ++i) {
            checkIndex({Lump::LeafSurfaces, "entry", i, sizeof(uint32_t)}, map_.leafSurfaces[i], Lump::Surfaces);
        }
    }

    void checkModels() const {
        uint64_t uses = 0;
        for (size_t i = 0; i < map_.models.size(); ++i) {
            checkRange({Lump::Models, "model", i, sizeof(Model)}, map_.models[i].surfaces, Lump::Surfaces);
            uses += map_.models[i].surfaces.count;
        }
        checkSharing(Lump::Models, uses, Lump::Surfaces);
    }

    void checkFogs() const {
        for (size_t i = 0; i < map_.fogs.size(); ++i) {
            const Subject subject{Lump::Fogs, "fog", i, sizeof(Fog)};
            const Fog& fog = map_.fogs[i];
            if (fog.brush < 0) continue;
            checkIndex(subject, fog.brush, Lump::Brushes);
            if (fog.visibleSide < 0) continue;
            const uint32_t side = map_.brushes[fog.brush].sides.first + fog.visibleSide;
            checkIndex(subject, side, Lump::BrushSides);
            checkIndex({Lump::BrushSides, "side", side, sizeof(BrushSide)}, map_.brushSides[side].plane, Lump::Planes);
        }
    }

    void checkSurfaces() {
        uint64_t vertexUses = 0;
        uint64_t indexUses = 0;
        for (size_t i = 0; i < map_.surfaces.size(); ++i) {
            const Subject subject{Lump::Surfaces, "surface", i, sizeof(Surface)};
            Surface& surface = map_.surfaces[i];
            checkIndex(subject, surface.shader, Lump::Shaders);
            // Old compilers gave flares fog 0 in maps that have none.
            if (surface.fog < 0 || static_cast<size_t>(surface.fog) >= map_.fogs.size()) surface.fog = -1;
            if (surface.type == SurfaceType::Flare || surface.type == SurfaceType::Foliage) continue;

            checkRange(subject, surface.vertices, Lump::Vertices);
            checkSharing(Lump::Surfaces, vertexUses += surface.vertices.count, Lump::Vertices);
            if (surface.hasTriangles()) {
                checkRange(subject, surface.indices, Lump::Indices);
                checkSharing(Lump::Surfaces, indexUses += surface.indices.count, Lump::Indices);
                checkTriangles(subject, surface);
                zeroNonsense(surface.normal);
            } else if (surface.type == SurfaceType::Patch) {
                checkPatch(subject, surface);
            } else {
                failRecord("bsp/index", subject,
                           fmt::format("has the unknown type {}", static_cast<int32_t>(surface.type)));
            }
            for (uint32_t vertex = 0; vertex < surface.vertices.count; ++vertex) {
                cleanVertex(surface.vertices.first + vertex);
            }
        }
    }

    void checkTriangles(const Subject& subject, const Surface& surface) const {
        if (surface.indices.count % 3 != 0) {
            failRecord("bsp/index", subject,
                       fmt::format("has {} indices, not three a triangle", surface.indices.count));
        }
        for (const uint32_t index : surface.indices.of(map_.indices)) {
            if (index < surface.vertices.count) continue;
            failRecord(
                "bsp/index", subject,
                fmt::format("has the index {} but {} vertices", static_cast<int32_t>(index), surface.vertices.count));
        }
    }

    void checkPatch(const Subject& subject, const Surface& surface) const {
        const uint64_t columns = surface.patchColumns;
        const uint64_t rows = surface.patchRows;
        if (std::min(columns, rows) < 3 || columns * rows % 2 == 0 || columns * rows > surface.vertices.count) {
            failRecord("bsp/index", subject,
                       fmt::format("is a patch of {} x {} with {} vertices; each side must be odd and at least 3",
                                   columns, rows, surface.vertices.count));
        }
    }

    void cleanVertex(size_t index) {
        Vertex& vertex = map_.vertices[index];
        zeroNonsense(vertex.uv);
        zeroNonsense(vertex.lightmapUv);
        zeroNonsense(vertex.normal);
        if (!zeroNonsense(vertex.position)) {
            failRecord("bsp/number", {Lump::Vertices, "vertex", index, sizeof(Vertex)},
                       fmt::format("has a coordinate that is no number within {:.0f} of zero", kMaxCoordinate));
        }
    }

    ByteSpan bytes_;
    std::string_view file_;
    Diagnostics& diagnostics_;
    BspHeader header_;
    std::array<size_t, kLumpCount> counts_{};
    Bsp map_;
};

}  // namespace

Bsp readBsp(ByteSpan bytes, std::string_view file, Diagnostics& diagnostics) {
    return BspReader(bytes, file, diagnostics).read();
}

}  // namespace ogrecook::quake3
