#include "converters/diff/primitive_diff.h"

#include <fmt/core.h>

#include <glm/glm.hpp>
#include <map>
#include <unordered_set>

#include "converters/diff/centre_grid.h"
#include "converters/geometry/groups.h"
#include "formats/base/parallel.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

constexpr size_t kPrimitivesPerTask = 8192;

size_t countOf(const Primitives& primitives) { return primitives.indices.size() / primitives.corners; }

std::string countedPrimitives(size_t count, size_t corners) {
    return counted(count, corners == 3 ? "triangle" : corners == 2 ? "line" : "point");
}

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
        uint32_t turn = 0;  // its corner that matches the first
    };

    struct Match {
        Partner partner;
        std::optional<float> unlikeness;  // none if nothing is in that place
    };

    std::pair<uint32_t, uint32_t> verticesAt(uint32_t primitive, Partner partner, size_t corner) const {
        const size_t turned = corner + partner.turn;
        return {a_.indices[primitive * a_.corners + corner],
                b_.indices[partner.primitive * b_.corners + (turned < b_.corners ? turned : turned - b_.corners)]};
    }

    // How unlike two primitives are in all attributes; nothing if they are not in the same place.
    std::optional<float> unlikeness(uint32_t primitive, Partner partner) const {
        float sum = 0;
        for (const AttributePair& pair : pairs_) {
            for (size_t corner = 0; corner < a_.corners; ++corner) {
                const auto [first, second] = verticesAt(primitive, partner, corner);
                if (std::ranges::equal(pair.a->of(first), pair.b->of(second))) continue;
                const Gap gap(pair.a->of(first), pair.b->of(second), tolerance_);
                if (gap.counts && &pair == &pairs_.front()) return std::nullopt;
                sum += gap.counts ? 1 + gap.size : gap.size / (1 + gap.size) / (a_.corners * pairs_.size());
            }
        }
        return sum;
    }

    // Returns the rest. Most files that are compared list their primitives alike.
    std::vector<uint32_t> pairInOrder() {
        parallelRanges(std::min(countOf(a_), taken_.size()), kPrimitivesPerTask, [&](uint32_t begin, uint32_t end) {
            for (uint32_t each = begin; each < end; ++each) taken_[each] = unlikeness(each, {each, 0}).value_or(1) < 1;
        });
        std::vector<uint32_t> rest = countingUp(countOf(a_));
        // A few neighbours that are within a wide tolerance by chance would take each other's partners.
        if (2 * static_cast<size_t>(std::ranges::count(taken_, 1)) < rest.size()) std::ranges::fill(taken_, 0);
        std::erase_if(rest, [&](uint32_t each) { return each < taken_.size() && taken_[each]; });
        return rest;
    }

    // The likest of those that are not taken. Nothing if it could not look at all of them, unless it `mustChoose`.
    std::optional<Match> likest(CentreGrid& grid, uint32_t primitive, const CentreGrid::Neighbourhood& around,
                                bool mustChoose) const {
        // These bound the time where very many primitives lie within the tolerance of one another.
        constexpr size_t kMostVisits = 4096;
        constexpr size_t kMostVisitsInAdvance = 16;
        Match best;
        const auto visit = [&](uint32_t other) {
            if (mustChoose && taken_[other]) return CentreGrid::Next::Forget;
            for (uint32_t turn = 0; turn < b_.corners; ++turn) {
                const std::optional<float> score = unlikeness(primitive, {other, turn});
                if (score && !(best.unlikeness && *best.unlikeness <= *score)) best = {{other, turn}, score};
                if (score == 0) return CentreGrid::Next::Stop;
            }
            return CentreGrid::Next::Continue;
        };
        const bool complete = grid.search(around, mustChoose ? kMostVisits : kMostVisitsInAdvance, visit);
        return complete || mustChoose ? std::optional(best) : std::nullopt;
    }

    // Each takes the likest that those before it have left. Few want the same one, so all choose in advance, on all
    // threads, and only those who then find their choice taken choose again.
    std::vector<uint32_t> pairByPlace(std::span<const uint32_t> primitives) {
        if (primitives.empty()) return {};
        CentreGrid grid(b_, untaken(), tolerance_);
        constexpr size_t kBatch = 128;
        std::vector<uint32_t> rest;
        std::vector<std::optional<Match>> choices(primitives.size());
        parallelRanges(primitives.size(), kBatch, [&](size_t begin, size_t end) {
            std::array<CentreGrid::Neighbourhood, kBatch> around;
            grid.neighbourhoodsOf(a_, primitives.subspan(begin, end - begin), around.data());
            for (size_t i = begin; i < end; ++i) choices[i] = likest(grid, primitives[i], around[i - begin], false);
        });
        for (size_t i = 0; i < primitives.size(); ++i) {
            std::optional<Match>& match = choices[i];
            if (!match || (match->unlikeness && taken_[match->partner.primitive])) {
                CentreGrid::Neighbourhood around;
                grid.neighbourhoodsOf(a_, primitives.subspan(i, 1), &around);
                match = likest(grid, primitives[i], around, true);
            }
            if (match->unlikeness) taken_[match->partner.primitive] = 1;
            if (match->unlikeness >= 1) tally(primitives[i], match->partner);
            if (!match->unlikeness) rest.push_back(primitives[i]);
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
    std::vector<uint8_t> taken_;  // by the second's primitive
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
