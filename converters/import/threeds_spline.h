#pragma once

#include "converters/import/rig.h"
#include "formats/3ds/scene.h"

namespace ogrecook {

// A 3DS track as a function of the frame: the spline of Kochanek and Bartels (1984), with 3D Studio's easing.
//
// Rotation keys are turns from the key before, and may exceed a full circle. Summed as axis times angle they make a
// curve of vectors like any other, and the way from a key along that curve is the turn since that key.
class ThreeDsSpline {
public:
    enum class Kind { Vector, Angle, Rotation };

    // The track must outlive the spline.
    ThreeDsSpline(const threeds::Track& track, Kind kind);

    // `still` is the value of a track without keys. An angle is in x.
    glm::dvec3 valueAt(double frame, const glm::dvec3& still) const;
    glm::dquat rotationAt(double frame) const;

    bool isConstant() const;
    // How many more frames keyFramesUpTo() would give than the track has keys, at most.
    double countUnstoredKeysUpTo(double lastFrame) const;
    // Frames between which the curve is simple: the keys, their repetitions, and every quarter of a long turn.
    std::vector<double> keyFramesUpTo(double lastFrame) const;

private:
    struct Knot {
        glm::dvec3 value{0};
        glm::dvec3 incoming{0};
        glm::dvec3 outgoing{0};
        glm::dquat rotation{1, 0, 0, 0};
    };

    // The last key at or before a frame, and the way travelled since.
    struct Progress {
        size_t key = 0;
        glm::dvec3 way{0};
    };

    void setTangents(size_t key, size_t segmentBefore, size_t segmentAfter);
    void setEndTangents();
    glm::dvec3 stepOf(size_t segment) const { return knots_[segment + 1].value - knots_[segment].value; }
    double framesOf(size_t segment) const;
    double piecesOf(size_t segment) const;
    double period() const;
    Progress progressAt(double frame) const;

    const threeds::Track& track_;
    Kind kind_;
    std::vector<Knot> knots_;
};

}  // namespace ogrecook
