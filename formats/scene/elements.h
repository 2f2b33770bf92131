#pragma once

// The small elements that all parts of a scene file are made of.

#include <set>

#include "formats/scene/scene.h"
#include "formats/xml/xml_reader.h"

namespace ogrecook::scene {

using Names = std::initializer_list<std::string_view>;

// Exporters add elements of their own, often to every node, so each unknown name is reported once.
class ElementChecker {
public:
    explicit ElementChecker(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    void expectChildren(XmlElement parent, Names known);
    Diagnostics& diagnostics() { return diagnostics_; }

private:
    Diagnostics& diagnostics_;
    std::set<std::string> reported_;
};

// The first of several spellings that is present.
XmlElement childAmong(XmlElement parent, Names spellings);
float realAmong(XmlElement element, Names spellings, float fallback);

// The position of the attribute's value among `words`, in any letter case; 0 where the attribute is absent.
size_t readChoice(XmlElement element, std::string_view attribute, Names words);

// Each gives the fallback, or no change, for a null element.
Vec3 readVector(XmlElement element, Vec3 fallback);
Vec3 readDirection(XmlElement element, Vec3 fallback);  // refuses zero
Vec4 readColour(XmlElement element, Vec4 fallback);
Quat readRotation(XmlElement element);

// From the children of an element.
Transform readTransform(XmlElement owner);
Properties readProperties(XmlElement owner);

// The angle of a cone or a field of view. OGRE 1.12 reads degrees, later versions and most exporters radians. No
// such angle exceeds pi radians, and none of use is below pi degrees, so the value tells which is meant.
float readOpeningAngle(XmlElement element, std::string_view attribute, float fallback);

}  // namespace ogrecook::scene
