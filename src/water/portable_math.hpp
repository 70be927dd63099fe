// Functions whose last bits differ between C libraries, built from operations that do not.
#pragma once

namespace wildfire::water {

/// For a base of 0 to 1 and an exponent of 0 or more.
double power(double base, double exponent);

/// For 0 or more.
double hyperbolicTangent(double value);

/// Within 1e-7.
double arcCosine(double value);

} // namespace wildfire::water
