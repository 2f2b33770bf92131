#include "formats/archive/zip.h"
#include "formats/image/decode.h"
#include "fuzz/target.h"

namespace ogrecook::fuzz {
namespace {

// Large pictures and members are allowed, and would only slow the search.
constexpr uint64_t kLargestDecoded = uint64_t{1} << 20;

const Target kImageTarget("image", [](const Blob& bytes, Job& /*job*/) {
    const ImageInfo image = describeImage(bytes.bytes(), "input");
    if (uint64_t{image.width} * image.height > kLargestDecoded) return;
    decodeSurfaces(bytes.bytes(), "input");
    decodeGreyImage(bytes.bytes(), "input");
    storedBlocks(bytes.bytes(), "input");
});

const Target kZipTarget("zip", [](const Blob& bytes, Job& /*job*/) {
    for (const ZipMember& member : readZipDirectory(bytes.bytes(), "input")) {
        if (member.size <= kLargestDecoded) readZipMember(bytes.bytes(), "input", member);
    }
});

}  // namespace
}  // namespace ogrecook::fuzz
