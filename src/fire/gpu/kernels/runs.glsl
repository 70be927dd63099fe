// The planes before the tick and after it, for reading a run at a time; see gpu::makeTexelView.

layout(binding = 56) uniform usamplerBuffer oldCellRuns;
layout(binding = 57) uniform usamplerBuffer newCellRuns;
layout(binding = 58) uniform usamplerBuffer oldTransportRuns;
layout(binding = 59) uniform usamplerBuffer newTransportRuns;
layout(binding = 60) uniform usamplerBuffer materialLowRuns;
layout(binding = 61) uniform usamplerBuffer materialHighRuns;
