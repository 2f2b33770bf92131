#include "formats/quake3/bsp_header.h"

namespace ogrecook::quake3 {

Bytes writeBsp(const Bsp& map) {
    BspHeader header;
    header.version = map.version;
    Bytes bytes(sizeof header);
    const auto append = [&](Lump lump, const auto& records) {
        const ByteSpan content = asBytes(records);
        if (header[lump].count == 0) {
            bytes.resize((bytes.size() + 3) / 4 * 4);
            header[lump].first = bytes.size();
        }
        header[lump].count += content.size();
        bytes.insert(bytes.end(), content.begin(), content.end());
    };
    append(Lump::Entities, writeEntities(map.entities) + '\0');
    forEachArrayLump(map, append);
    if (map.visibility.clusterCount > 0) {
        append(Lump::Visibility, std::array{map.visibility.clusterCount, map.visibility.rowBytes});
        append(Lump::Visibility, map.visibility.rows);
    }
    storeUnaligned(bytes.data(), header);
    return bytes;
}

}  // namespace ogrecook::quake3
