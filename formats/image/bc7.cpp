// BC7, as the Khronos Data Format Specification defines it under the name BPTC.

#include "formats/image/bc7.h"

#include <bit>
#include <string_view>
#include <utility>

namespace ogrecook {
namespace {

// Each pixel's subset. A capital marks the subset's anchor, whose index is stored without its highest bit.
constexpr std::string_view kOneSubset = "Aaaaaaaaaaaaaaaa";
constexpr std::string_view kTwoSubsets[64] = {
    "AabbaabbaabbaabB", "AaabaaabaaabaaaB", "AbbbabbbabbbabbB", "AaabaabbaabbabbB", "AaaaaaabaaabaabB",
    "AabbabbbabbbbbbB", "AaabaabbabbbbbbB", "AaaaaaabaabbabbB", "AaaaaaaaaaabaabB", "AabbabbbbbbbbbbB",
    "AaaaaaababbbbbbB", "AaaaaaaaaaababbB", "AaababbbbbbbbbbB", "AaaaaaaabbbbbbbB", "AaaabbbbbbbbbbbB",
    "AaaaaaaaaaaabbbB", "AaaabaaabbbabbbB", "AbBbaaabaaaaaaaa", "AaaaaaaaBaaabbba", "AbBbaabbaaabaaaa",
    "AaBbaaabaaaaaaaa", "AaaabaaaBbaabbba", "AaaaaaaaBaaabbaa", "AbbbaabbaabbaaaB", "AaBbaaabaaabaaaa",
    "AaaabaaaBaaabbaa", "AbBaabbaabbaabba", "AaBbabbaabbabbaa", "AaababbbBbbabaaa", "AaaabbbbBbbbaaaa",
    "AbBbaaabbaaabbba", "AaBbbaabbaabbbaa", "AbababababababaB", "AaaabbbbaaaabbbB", "AbabbaBaababbaba",
    "AabbaabbBbaabbaa", "AaBbbbaaaabbbbaa", "AbabababBabababa", "AbbabaababbabaaB", "AbabbabababaabaB",
    "AbBbaabbbbaabbba", "AaabaabbBbaabaaa", "AaBbaabaabaabbaa", "AaBbbabbbbabbbaa", "AbBabaabbaababba",
    "AabbbbaabbaaaabB", "AbbaabbabaabbaaB", "AaaaabBaabbaaaaa", "AbaabbBaabaaaaaa", "AaBaabbbaabaaaaa",
    "AaaaaaBaabbbaaba", "AaaaabaaBbbaabaa", "AbbabbaabaabaabB", "AabbabbabbaabaaB", "AbBaaabbbaabbbaa",
    "AaBbbaabbbaaabba", "AbbabbaabbaabaaB", "AbbaaabbaabbbaaB", "AbbbbbbabaaaaaaB", "AaabbaaabbbaabbB",
    "AaaabbbbaabbaabB", "AaBbaabbbbbbaaaa", "AaBaaababbbabbba", "AbaaabaaabbbabbB",
};
constexpr std::string_view kThreeSubsets[64] = {
    "AabBaabbaccbcccC", "AaaBaabbCcbbcccb", "AaaacaabCcbbccbB", "AccCaaccaabbabbB", "AaaaaaaaBbccbbcC",
    "AabBaabbaaccaacC", "AacCaaccbbbbbbbB", "AabbaabbCcbbccbB", "AaaaaaaaBbbbcccC", "AaaabbbbBbbbcccC",
    "AaaabbBbcccccccC", "AabcaaBcaabcaabC", "AbbcabBcabbcabbC", "AbccaBccabccabcC", "AabBabbcbbccbccC",
    "AabBcaabCcaaccca", "AaaBaabbabbcbbcC", "AbbBaabbCaabccaa", "AaaabbccBbccbbcC", "AacCaaccaaccbbbB",
    "AbbBabbbacccaccC", "AaaBaaabCccbcccb", "AaaaaaBbabccabcC", "AaaabbaaCcBaccba", "AbcCaBccaabbaaaa",
    "AabcaabcBbcccccC", "AbbabcCbBccbabba", "AaaaabBabcCbbccb", "AaccbbacBbacaacC", "AbbaaBbacaaccccC",
    "AabbabccabCcaabB", "AaaacaaaCcbbcccB", "AaaaaaacBbccbccC", "AccCaaccaabcaabB", "AabBaabcaaccaccC",
    "AbcaaBcaabCaabca", "AaaabbBbccCcaaaa", "AbcabcabCaBcabca", "AbcacabcBCababca", "AabbccaabbCcaabB",
    "AabbbbCcccaaaabB", "AbaBababcccccccC", "AaaaaaaaCbcbcbcB", "AaccbBccaaccbbcC", "AacCaabbaaccaabB",
    "AccabcCbaccabccB", "AbabccCcccccabaB", "AaaacbcbCbcbcbcB", "AbaBababababcccC", "AccCabbbacccabbB",
    "AaacbBbcaaacbbbC", "AaaacBbccbbccbbC", "AcccaBbbabbbaccC", "AaacbbbcBbbcaaaC", "AbbaaBbaabbacccC",
    "AaaaaaaacbBccbbC", "AbbaaBbacccccccC", "AaccaabbaaBbaacC", "AaccbbccBbccaacC", "AaaaaaaaaaaacBbC",
    "AaaCaaabaaacaaaB", "AcccbcccacccBccC", "AbaBcccccccccccC", "AbbBcabbCcabccca",
};

// A further low bit for all channels of an endpoint.
enum class ParityBits { None, EachEndpoint, EachSubset };

struct Bc7Mode {
    int subsets;
    int partitionBits;
    int rotationBits;
    int indexChoiceBits;
    int colourBits;
    int alphaBits;
    ParityBits parity;
    int indexBits;
    int secondIndexBits;
};

constexpr Bc7Mode kBc7Modes[] = {
    {3, 4, 0, 0, 4, 0, ParityBits::EachEndpoint, 3, 0}, {2, 6, 0, 0, 6, 0, ParityBits::EachSubset, 3, 0},
    {3, 6, 0, 0, 5, 0, ParityBits::None, 2, 0},         {2, 6, 0, 0, 7, 0, ParityBits::EachEndpoint, 2, 0},
    {1, 0, 2, 1, 5, 6, ParityBits::None, 2, 3},         {1, 0, 2, 0, 7, 8, ParityBits::None, 2, 2},
    {1, 0, 0, 0, 7, 7, ParityBits::EachEndpoint, 4, 0}, {2, 6, 0, 0, 5, 5, ParityBits::EachEndpoint, 2, 0},
};

struct BlockBits {
    const uint8_t* block;
    int position;

    int take(int count) {
        int value = 0;
        for (int bit = 0; bit < count; ++bit, ++position) value |= (block[position / 8] >> position % 8 & 1) << bit;
        return value;
    }
};

using Endpoints = std::array<std::array<int, 4>, 6>;  // two for each subset
using PixelWeights = std::array<int, 16>;             // of the second endpoint, in 64ths

Endpoints takeEndpoints(BlockBits& bits, const Bc7Mode& mode) {
    const std::array widths{mode.colourBits, mode.colourBits, mode.colourBits, mode.alphaBits};
    Endpoints endpoints{};
    for (int channel = 0; channel < 4; ++channel) {
        for (int end = 0; end < 2 * mode.subsets; ++end) endpoints[end][channel] = bits.take(widths[channel]);
    }
    const int parityWidth = mode.parity == ParityBits::None ? 0 : 1;
    int parity = 0;
    for (int end = 0; end < 2 * mode.subsets; ++end) {
        if (mode.parity != ParityBits::EachSubset || end % 2 == 0) parity = bits.take(parityWidth);
        for (int channel = 0; channel < 4; ++channel) {
            const int width = widths[channel] + parityWidth;
            const int topAligned = (endpoints[end][channel] << parityWidth | parity) << (8 - width);
            endpoints[end][channel] = widths[channel] == 0 ? 255 : topAligned | topAligned >> width;
        }
    }
    return endpoints;
}

PixelWeights takeWeights(BlockBits& bits, int indexBits, std::string_view subsets) {
    const int last = (1 << indexBits) - 1;
    PixelWeights weights{};
    for (size_t pixel = 0; pixel < weights.size(); ++pixel) {
        const bool isAnchor = subsets[pixel] < 'a';
        weights[pixel] = (bits.take(indexBits - (isAnchor ? 1 : 0)) * 64 + last / 2) / last;
    }
    return weights;
}

}  // namespace

std::array<std::array<uint8_t, 4>, 16> decodeBc7Block(const uint8_t* block) {
    std::array<std::array<uint8_t, 4>, 16> pixels{};
    if (block[0] == 0) return pixels;  // a reserved mode
    const int modeNumber = std::countr_zero(block[0]);
    const Bc7Mode& mode = kBc7Modes[modeNumber];
    BlockBits bits{block, modeNumber + 1};
    const int partition = bits.take(mode.partitionBits);
    const int rotation = bits.take(mode.rotationBits);
    const bool swapsIndices = bits.take(mode.indexChoiceBits) != 0;
    const std::string_view subsets =
        mode.subsets == 1 ? kOneSubset : (mode.subsets == 2 ? kTwoSubsets : kThreeSubsets)[partition];
    const Endpoints endpoints = takeEndpoints(bits, mode);
    PixelWeights colourWeights = takeWeights(bits, mode.indexBits, subsets);
    PixelWeights alphaWeights =
        mode.secondIndexBits > 0 ? takeWeights(bits, mode.secondIndexBits, subsets) : colourWeights;
    if (swapsIndices) std::swap(colourWeights, alphaWeights);

    for (size_t pixel = 0; pixel < pixels.size(); ++pixel) {
        const int first = 2 * (subsets[pixel] - (subsets[pixel] < 'a' ? 'A' : 'a'));
        for (int channel = 0; channel < 4; ++channel) {
            const int weight = (channel == 3 ? alphaWeights : colourWeights)[pixel];
            pixels[pixel][channel] = static_cast<uint8_t>(
                ((64 - weight) * endpoints[first][channel] + weight * endpoints[first + 1][channel] + 32) >> 6);
        }
        if (rotation > 0) std::swap(pixels[pixel][3], pixels[pixel][rotation - 1]);
    }
    return pixels;
}

}  // namespace ogrecook
