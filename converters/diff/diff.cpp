#include "converters/diff/diff.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <map>
#include <set>

#include "converters/diff/primitive_diff.h"

namespace ogrecook {
namespace {

std::string valueText(std::span<const float> value) {
    std::string text;
    for (const float number : value) text += fmt::format("{}{}", text.empty() ? "" : " ", number);
    return value.size() == 1 ? text : fmt::format("({})", text);
}

// Empty where they are equal.
std::string compareNumbers(const Content& a, const Content& b, const DiffTolerance& tolerance) {
    const size_t count = a.numbers.size() / a.width;
    if (a.numbers.size() != b.numbers.size()) return fmt::format("{} -> {} values", count, b.numbers.size() / b.width);
    size_t differing = 0;
    float largest = 0;
    std::string first;
    for (size_t index = 0; index < count; ++index) {
        const std::span one = std::span(a.numbers).subspan(index * a.width, a.width);
        const std::span other = std::span(b.numbers).subspan(index * a.width, a.width);
        Gap gap(one, other, tolerance);
        if (gap.counts && a.rotations) {
            const Gap negated(one, other, tolerance, -1);
            if (negated.size < gap.size) gap = negated;
        }
        if (!gap.counts) continue;
        largest = std::max(largest, gap.size);
        if (differing++ > 0) continue;
        first = fmt::format("{} -> {}", valueText(one), valueText(other));
        if (count > 1) first = fmt::format("number {}: {}", index, first);
    }
    if (differing <= 1) return first;
    return fmt::format("{} of {} differ, by up to {:g}; the first is {}", differing, count, largest, first);
}

// Gives each of the first's children its partner among the second's, or null.
class SiblingPairing {
public:
    SiblingPairing(const Content& first, const Content& second) : partners(first.children.size()) {
        pairBy(first, second, [](const Content& child) { return std::optional(child.label); });
        pairBy(first, second,
               [](const Content& child) { return child.renamable ? std::optional<std::string>("") : std::nullopt; });
    }

    std::vector<const Content*> partners;
    std::set<const Content*> taken;

private:
    template <class KeyOf>
    void pairBy(const Content& first, const Content& second, KeyOf keyOf) {
        std::map<std::string, std::vector<const Content*>> free;
        for (const Content& child : second.children) {
            if (const auto key = keyOf(child); key && !taken.contains(&child)) free[*key].push_back(&child);
        }
        for (auto& [key, candidates] : free) std::reverse(candidates.begin(), candidates.end());
        for (size_t index = 0; index < partners.size(); ++index) {
            const auto key = keyOf(first.children[index]);
            if (partners[index] != nullptr || !key || free[*key].empty()) continue;
            partners[index] = takeLikest(first.children[index], free[*key]);
            taken.insert(partners[index]);
        }
    }

    // The candidates are in reverse order, so that the earliest is quick to take, and wins a tie.
    const Content* takeLikest(const Content& child, std::vector<const Content*>& candidates) {
        auto best = candidates.end() - 1;
        if (child.primitives && candidates.size() > 1) {
            const auto unlikeness = [&](const Content* other) {
                if (!other->primitives) return std::pair(2, 0.0F);
                const bool sameSize = other->primitives->indices.size() == child.primitives->indices.size();
                return std::pair(sameSize ? 0 : 1, glm::distance(middle(child), middle(*other)));
            };
            for (auto other = best; other != candidates.begin() && unlikeness(*best) != std::pair(0, 0.0F);) {
                if (unlikeness(*--other) < unlikeness(*best)) best = other;
            }
        }
        const Content* partner = *best;
        candidates.erase(best);
        return partner;
    }

    Vec3 middle(const Content& content) {
        const auto [entry, isNew] = middles_.try_emplace(&content);
        if (isNew) entry->second = middleOf(*content.primitives);
        return entry->second;
    }

    std::map<const Content*, Vec3> middles_;
};

void compareNodes(const Content& a, const Content& b, const std::string& where, const DiffTolerance& tolerance,
                  std::vector<Difference>& differences) {
    const auto report = [&](std::string what) { differences.push_back({where, std::move(what), a.derived}); };
    if (a.text != b.text) report(fmt::format("'{}' -> '{}'", a.text, b.text));
    if (std::string what = compareNumbers(a, b, tolerance); !what.empty()) report(std::move(what));
    if (a.primitives && b.primitives) {
        for (std::string& what : comparePrimitives(*a.primitives, *b.primitives, tolerance)) report(std::move(what));
    }
    if (a.children.empty() && b.children.empty()) return;

    const auto placeOf = [&](const Content& child) { return where.empty() ? child.label : where + ": " + child.label; };
    const SiblingPairing pairing(a, b);
    for (size_t index = 0; index < a.children.size(); ++index) {
        const Content& child = a.children[index];
        if (pairing.partners[index] == nullptr) {
            differences.push_back({placeOf(child), "only in the first", child.derived});
        } else {
            compareNodes(child, *pairing.partners[index], placeOf(child), tolerance, differences);
        }
    }
    for (const Content& child : b.children) {
        if (!pairing.taken.contains(&child))
            differences.push_back({placeOf(child), "only in the second", child.derived});
    }
}

}  // namespace

std::vector<Difference> compareContent(const Content& first, const Content& second, const DiffTolerance& tolerance) {
    std::vector<Difference> differences;
    compareNodes(first, second, "", tolerance, differences);
    return differences;
}

}  // namespace ogrecook
