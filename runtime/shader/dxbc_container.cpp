#include "runtime/shader/dxbc_container.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "formats/base/bytes.h"

namespace ogrecook::runtime::shader {
namespace {

using Digest = std::array<std::uint32_t, 4>;

constexpr std::size_t kBlockWords = 16;
constexpr std::size_t kWordBytes = sizeof(std::uint32_t);

// MD5's compression function, as RFC 1321 defines it.
void absorb(Digest& digest, std::span<const std::uint32_t> block) {
    struct Round {
        unsigned firstWord;
        unsigned wordStep;
        std::array<int, 4> rotations;
    };
    constexpr std::array<Round, 4> kRounds{
        {{0, 1, {7, 12, 17, 22}}, {1, 5, {5, 9, 14, 20}}, {5, 3, {4, 11, 16, 23}}, {0, 7, {6, 10, 15, 21}}}};

    Digest state = digest;
    for (unsigned step = 0; step < kRounds.size() * kBlockWords; ++step) {
        const auto [a, b, c, d] = state;
        const Round& round = kRounds[step / kBlockWords];
        const Digest mixes{(b & c) | (~b & d), (b & d) | (c & ~d), b ^ c ^ d, c ^ (b | ~d)};
        const auto sine = static_cast<std::uint32_t>(std::ldexp(std::abs(std::sin(step + 1.0)), 32));
        const std::uint32_t word = block[(round.firstWord + round.wordStep * step) % kBlockWords];
        state = {d, b + std::rotl(a + mixes[step / kBlockWords] + sine + word, round.rotations[step % 4]), b, c};
    }
    for (std::size_t index = 0; index < digest.size(); ++index) digest[index] += state[index];
}

// MD5 with a padding of its own: the last block starts with the length in bits, and ends with another form of it.
Digest dxbcChecksum(std::span<const std::uint32_t> content) {
    constexpr std::uint32_t kEndMark = 0x80;
    const auto bits = static_cast<std::uint32_t>(content.size_bytes() * 8);
    const std::size_t tail = content.size() % kBlockWords;

    std::vector<std::uint32_t> padded(content.begin(), content.end());
    padded.push_back(kEndMark);
    std::size_t lastBlock = content.size() - tail;
    if (tail + 3 > kBlockWords) {
        lastBlock += kBlockWords;
        padded.resize(lastBlock);
    }
    padded.insert(padded.begin() + static_cast<std::ptrdiff_t>(lastBlock), bits);
    padded.resize(lastBlock + kBlockWords);
    padded.back() = (bits >> 2) | 1;

    Digest digest{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
    for (std::size_t start = 0; start < padded.size(); start += kBlockWords)
        absorb(digest, std::span(padded).subspan(start, kBlockWords));
    return digest;
}

std::uint32_t wordOfTag(std::string_view tag) { return loadUnaligned<std::uint32_t>(asBytes(tag).data()); }

}  // namespace

std::vector<std::uint32_t> dxbcContainer(std::span<const DxbcChunk> chunks) {
    // The header's words.
    enum : std::size_t { Magic, Checksum, Version = Checksum + 4, Size, ChunkCount, ChunkOffsets };

    std::vector<std::uint32_t> words(ChunkOffsets + chunks.size());
    for (std::size_t index = 0; index < chunks.size(); ++index) {
        const DxbcChunk& chunk = chunks[index];
        words[ChunkOffsets + index] = static_cast<std::uint32_t>(words.size() * kWordBytes);
        words.push_back(wordOfTag(chunk.tag));
        words.push_back(static_cast<std::uint32_t>(chunk.words.size() * kWordBytes));
        words.insert(words.end(), chunk.words.begin(), chunk.words.end());
    }
    words[Magic] = wordOfTag("DXBC");
    words[Version] = 1;
    words[Size] = static_cast<std::uint32_t>(words.size() * kWordBytes);
    words[ChunkCount] = static_cast<std::uint32_t>(chunks.size());
    std::ranges::copy(dxbcChecksum(std::span(words).subspan(Version)), words.begin() + Checksum);
    return words;
}

}  // namespace ogrecook::runtime::shader
