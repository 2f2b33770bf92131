#pragma once

#include "converters/diff/content.h"
#include "converters/diff/tolerance.h"

namespace ogrecook {

// The mean of a run of corners; the origin if that is not finite.
glm::dvec3 centreOf(const Primitives& primitives, size_t first, size_t corners);

// Finds primitives by their centres. Cells are larger than the reach, so a search seldom looks into more than one.
class CentreGrid {
public:
    CentreGrid(const Primitives& primitives, std::span<const uint32_t> members, const DiffTolerance& tolerance);

    // The cells that may hold the members near a centre.
    struct Neighbourhood {
        std::array<uint32_t, 8> cells;  // hashed
        uint32_t count = 0;
    };
    // A search waits for memory twice. Asked for together, the waits of many overlap.
    void neighbourhoodsOf(const Primitives& others, std::span<const uint32_t> sought, Neighbourhood* found) const;

    enum class Next { Continue, Stop, Forget };

    // Calls `visit` on the members there. False if it left out some of a list that is too long. Several threads may
    // search at once, if none has a member forgotten.
    template <class Visit>
    bool search(const Neighbourhood& around, size_t mostVisits, Visit visit) {
        bool complete = true;
        for (const uint32_t cell : std::span(around.cells).first(around.count)) {
            uint32_t* link = &heads_[listOf(cell)];
            for (size_t visits = 0; *link != kEnd && visits < mostVisits;) {
                Entry& entry = entries_[*link];
                const Next next = entry.cell == cell ? visit(entry.member) : Next::Continue;
                if (next == Next::Stop) return complete;
                if (next == Next::Forget) {
                    *link = entry.next;
                } else {
                    link = &entry.next;
                    ++visits;
                }
            }
            complete = complete && *link == kEnd;
        }
        return complete;
    }

private:
    static constexpr uint32_t kEnd = UINT32_MAX;

    struct Entry {
        uint32_t member;
        uint32_t cell;
        uint32_t next;
    };

    glm::i64vec3 cellOf(glm::dvec3 point) const;
    size_t listOf(uint32_t cell) const { return cell & (heads_.size() - 1); }

    double reach_ = 0;
    double cellsPerUnit_ = 0;
    std::vector<uint32_t> heads_;
    std::vector<Entry> entries_;
};

}  // namespace ogrecook
