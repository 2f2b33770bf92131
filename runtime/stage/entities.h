#pragma once

#include "runtime/stage/part.h"

namespace ogrecook::runtime {

// The pack's entities, placed and posed for one moment.
class Entities {
public:
    Entities(const pack::Pack& pack, const Moment& moment, std::span<const std::unique_ptr<Part>> parts);

    // In world space, skies aside.
    [[nodiscard]] pack::Box bounds() const;

    // Adds the submeshes of those in sight, each at its level of detail.
    void addItems(const View& view, std::vector<Item>& items) const;

private:
    void poseItems(pack::Index entity, std::span<const pack::Submesh> submeshes, std::span<Item> items) const;

    const pack::Pack& pack_;
    const Moment& moment_;
    std::span<const std::unique_ptr<Part>> parts_;
    std::vector<pack::Box> worldBounds_;  // by entity
};

// What OGRE chooses levels of detail by: the length of a tangent from the eye to the item's sphere.
float lodDistance(const Item& item, const View& view);

}  // namespace ogrecook::runtime
