// What a tick's first step does to a cell, for code that must predict it on the host.
#pragma once

#include <wildfire/fire/change.hpp>

namespace wildfire::fire {

Cell applyToCell(const FireChange& change, Cell cell);
Transport applyToTransport(const FireChange& change, Transport transport);

} // namespace wildfire::fire
