#include "converters/diff/primitive_diff.h"

#include <fmt/core.h>

#include <bit>
#include <glm/glm.hpp>
#include <map>
#include <unordered_set>

#include "converters/geometry/groups.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

size_t countOf(const Primitives& primitives) { return primitives.indices.size() / primitives.corners; }

std::string countedPrimitives(size_t count, size_t corners) {
    return counted(count, corners == 3 ? "triangle" : corners == 2 ? "line" : "point");
}

// The origin for one that is not finite.
glm::dvec3 centreOf(const Primitives& primitives, size_t first, size_t corners) {
    glm::dvec3 sum(0);
    for (const uint32_t vertex : std::span(primitives.indices).subspan(first, corners)) {
        const std::span<const float> position = primitives.attributes->front().of(vertex);
        if (!position.empty()) sum += glm::dvec3(position[0], position[1], position[2]);
    }
    return corners > 0 && std::isfinite(sum.x + sum.y + sum.z) ? sum / static_cast<double>(corners) : glm::dvec3(0);
}

// Finds primitives by their centres. Cells are larger than the reach, so a search seldom looks into more than one.
class CentreGrid {
public:
    CentreGrid(const Primitives& primitives, std::span<const uint32_t> members, const DiffTolerance& tolerance) {
        std::vector<glm::dvec3> centres;
        centres.reserve(members.size());
        float magnitude = 0;
        for (const uint32_t member : members) {
            centres.push_back(centreOf(primitives, member * primitives.corners, primitives.corners));
            for (size_t i = 0; i < primitives.corners; ++i) {
                for (const float value :
                     primitives.attributes->front().of(primitives.indices[member * primitives.corners + i])) {
                    if (std::isfinite(value)) magnitude = std::max(magnitude, std::abs(value));
                }
            }
        }
        constexpr double kReachesPerCell = 8;
        constexpr double kLeastReach = 1e-7;
        reach_ = std::max<double>(tolerance.at(magnitude), kLeastReach * std::max(magnitude, 1.0F));
        cellSize_ = kReachesPerCell * reach_;
        heads_.assign(std::bit_ceil(members.size() + 1), kEnd);
        entries_.reserve(members.size());
        for (size_t i = members.size(); i-- > 0;) {
            uint32_t& head = headOf(cellOf(centres[i]));
            entries_.push_back({members[i], head});
            head = entries_.size() - 1;
        }
    }

    // A search waits for memory twice. Asked for together, the waits of many overlap.
    void prefetch(std::span<const glm::dvec3> centres) {
        for (const glm::dvec3& centre : centres) __builtin_prefetch(&headOf(cellOf(centre)));
        for (const glm::dvec3& centre : centres) {
            if (const uint32_t head = headOf(cellOf(centre)); head != kEnd) __builtin_prefetch(&entries_[head]);
        }
    }

    // Calls `visit` on those near a centre, until it returns true. Those that are `taken` are forgotten.
    template <class Visit>
    void search(glm::dvec3 centre, const std::vector<bool>& taken, Visit visit) {
        // Bounds the time where very many primitives lie within the tolerance of one another.
        constexpr size_t kMostVisits = 4096;
        const glm::i64vec3 low = cellOf(centre - reach_);
        const glm::i64vec3 high = cellOf(centre + reach_);
        for (int corner = 0; corner < 8; ++corner) {
            const glm::i64vec3 cell = low + glm::i64vec3(corner & 1, corner >> 1 & 1, corner >> 2);
            if (glm::any(glm::greaterThan(cell, high))) continue;
            uint32_t* link = &headOf(cell);
            for (size_t visits = 0; *link != kEnd && visits < kMostVisits;) {
                Entry& entry = entries_[*link];
                if (taken[entry.member]) {
                    *link = entry.next;
                    continue;
                }
                if (visit(entry.member)) return;
                link = &entry.next;
                ++visits;
            }
        }
    }

private:
    static constexpr uint32_t kEnd = UINT32_MAX;
    struct Entry {
        uint32_t member;
        uint32_t next;
    };

    glm::i64vec3 cellOf(glm::dvec3 point) const {
        // Half a cell along, so that the many coordinates of exactly zero lie well inside one.
        constexpr double kFarthestCell = 1e15;
        return glm::clamp(glm::floor(point / cellSize_ + 0.5), -kFarthestCell, kFarthestCell);
    }
    uint32_t& headOf(glm::i64vec3 cell) {
        constexpr uint64_t kMixer = 0x9E3779B97F4A7C15;
        uint64_t hash = 0;
        for (int axis = 0; axis < 3; ++axis) hash = (std::rotl(hash, 29) ^ static_cast<uint64_t>(cell[axis])) * kMixer;
        return heads_[hash >> 32 & (heads_.size() - 1)];
    }

    double reach_ = 0;
    double cellSize_ = 0;
    std::vector<uint32_t> heads_;
    std::vector<Entry> entries_;
};

class PrimitiveComparison {
public:
    PrimitiveComparison(const Primitives& a, const Primitives& b, const DiffTolerance& tolerance)
        : a_(a), b_(b), tolerance_(tolerance), taken_(countOf(b)) {
        std::multimap<std::string_view, const AttributeValues*> others;
        for (const AttributeValues& attribute : *b.attributes) others.emplace(attribute.name, &attribute);
        for (const AttributeValues& attribute : *a.attributes) {
            const auto other = others.lower_bound(attribute.name);
            if (other == others.end() || other->first != attribute.name) {
                findings_.push_back(attribute.name + ": only in the first");
            } else {
                pairs_.push_back({&attribute, other->second});
                others.erase(other);
            }
        }
        for (const auto& [name, attribute] : others) findings_.push_back(attribute->name + ": only in the second");
    }

    std::vector<std::string> run() {
        const std::vector<uint32_t> unpaired = pairByPlace(pairInOrder());
        const std::vector<uint32_t> others = untaken();
        // Those that kept their places in the list have moved, rather than come and gone.
        if (!unpaired.empty() && unpaired == others && countOf(a_) == countOf(b_)) {
            for (const uint32_t primitive : unpaired) tally(primitive, {primitive, 0});
        } else if (!unpaired.empty() || !others.empty()) {
            findings_.push_back(fmt::format("{} -> {}: {} only in the first, {} only in the second", countOf(a_),
                                            countedPrimitives(countOf(b_), b_.corners), unpaired.size(),
                                            others.size()));
        }
        for (const AttributePair& pair : pairs_) {
            if (pair.vertices.empty()) continue;
            findings_.push_back(fmt::format("{}: differs at {}, by up to {:g}", pair.a->name,
                                            counted(pair.vertices.size(), "vertex", "vertices"), pair.largest));
        }
        return std::move(findings_);
    }

private:
    struct AttributePair {
        const AttributeValues* a;
        const AttributeValues* b;
        std::unordered_set<uint32_t> vertices;  // of the first, that differ
        float largest = 0;
    };
    struct Partner {
        uint32_t primitive = 0;
        size_t turn = 0;  // its corner that matches the first
    };

    std::pair<uint32_t, uint32_t> verticesAt(uint32_t primitive, Partner partner, size_t corner) const {
        return {a_.indices[primitive * a_.corners + corner],
                b_.indices[partner.primitive * b_.corners + (corner + partner.turn) % b_.corners]};
    }

    // How unlike two primitives are in all attributes; nothing if they are not in the same place.
    std::optional<float> unlikeness(uint32_t primitive, Partner partner) const {
        float sum = 0;
        for (const AttributePair& pair : pairs_) {
            for (size_t corner = 0; corner < a_.corners; ++corner) {
                const auto [first, second] = verticesAt(primitive, partner, corner);
                const Gap gap(pair.a->of(first), pair.b->of(second), tolerance_);
                if (gap.counts && &pair == &pairs_.front()) return std::nullopt;
                sum += gap.counts ? 1 + gap.size : gap.size / (1 + gap.size) / (a_.corners * pairs_.size());
            }
        }
        return sum;
    }

    // Returns the rest. Most files that are compared list their primitives alike.
    std::vector<uint32_t> pairInOrder() {
        std::vector<uint32_t> rest;
        for (uint32_t primitive = 0; primitive < countOf(a_); ++primitive) {
            if (primitive < taken_.size() && unlikeness(primitive, {primitive, 0}).value_or(1) < 1) {
                taken_[primitive] = true;
            } else {
                rest.push_back(primitive);
            }
        }
        // A few neighbours that are within a wide tolerance by chance would take each other's partners.
        if (2 * rest.size() <= countOf(a_)) return rest;
        taken_.assign(taken_.size(), false);
        return countingUp(countOf(a_));
    }

    std::vector<uint32_t> pairByPlace(const std::vector<uint32_t>& primitives) {
        CentreGrid grid(b_, untaken(), tolerance_);
        std::vector<uint32_t> rest;
        constexpr size_t kBatch = 64;
        std::array<glm::dvec3, kBatch> centres{};
        for (size_t index = 0; index < primitives.size(); ++index) {
            if (index % kBatch == 0) {
                const size_t count = std::min(kBatch, primitives.size() - index);
                for (size_t i = 0; i < count; ++i)
                    centres[i] = centreOf(a_, primitives[index + i] * a_.corners, a_.corners);
                grid.prefetch(std::span(centres).first(count));
            }
            const uint32_t primitive = primitives[index];
            std::optional<float> least;
            Partner best;
            grid.search(centres[index % kBatch], taken_, [&](uint32_t other) {
                for (size_t turn = 0; turn < b_.corners && least != 0; ++turn) {
                    const std::optional<float> score = unlikeness(primitive, {other, turn});
                    if (!score || (least && *least <= *score)) continue;
                    least = score;
                    best = {other, turn};
                }
                return least == 0;
            });
            if (least) taken_[best.primitive] = true;
            if (least >= 1) tally(primitive, best);
            if (!least) rest.push_back(primitive);
        }
        return rest;
    }

    std::vector<uint32_t> untaken() const {
        std::vector<uint32_t> primitives = countingUp(taken_.size());
        std::erase_if(primitives, [&](uint32_t primitive) { return taken_[primitive]; });
        return primitives;
    }

    void tally(uint32_t primitive, Partner partner) {
        for (AttributePair& pair : pairs_) {
            for (size_t corner = 0; corner < a_.corners; ++corner) {
                const auto [first, second] = verticesAt(primitive, partner, corner);
                const Gap gap(pair.a->of(first), pair.b->of(second), tolerance_);
                if (!gap.counts) continue;
                pair.vertices.insert(first);
                pair.largest = std::max(pair.largest, gap.size);
            }
        }
    }

    const Primitives& a_;
    const Primitives& b_;
    const DiffTolerance& tolerance_;
    std::vector<AttributePair> pairs_;
    std::vector<bool> taken_;  // by the second's primitive
    std::vector<std::string> findings_;
};

}  // namespace

std::vector<std::string> comparePrimitives(const Primitives& a, const Primitives& b, const DiffTolerance& tolerance) {
    if (a.corners == b.corners) return PrimitiveComparison(a, b, tolerance).run();
    return {
        fmt::format("{} -> {}", countedPrimitives(countOf(a), a.corners), countedPrimitives(countOf(b), b.corners))};
}

Vec3 middleOf(const Primitives& primitives) { return centreOf(primitives, 0, primitives.indices.size()); }

}  // namespace ogrecook
