#pragma once

// Readers of what hangs on a node.

#include "formats/scene/elements.h"

namespace ogrecook::scene {

Entity readEntity(XmlElement element, ElementChecker& checker);
Plane readPlane(XmlElement element, ElementChecker& checker);
Light readLight(XmlElement element, ElementChecker& checker);
Camera readCamera(XmlElement element, ElementChecker& checker);
ParticleSystem readParticleSystem(XmlElement element);
BillboardSet readBillboardSet(XmlElement element, ElementChecker& checker);

}  // namespace ogrecook::scene
