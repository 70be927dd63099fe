#include <wildfire/wildfire.h>

#include <stdio.h>
#include <stdlib.h>

enum { Side = 64, CellCount = Side * Side };

static void check(WfResult result) {
    if (result != WF_OK) {
        fprintf(stderr, "%s\n", wfLastError());
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    static uint16_t meadow[CellCount];
    const WfCellFields grass = {.fuel = 7, .flammability = 2, .terrain = true, .heatLoss = 2};
    for (int index = 0; index < CellCount; ++index)
        check(wfCellPack(&grass, &meadow[index]));

    WfFireSettings settings;
    check(wfDefaultFireSettings(&settings, sizeof settings));
    settings.size = (WfSize){Side, Side, 1};
    settings.wind.x = 0.5F;
    settings.cells = meadow;
    settings.cellCount = CellCount;

    WfDevice device;
    WfFire fire;
    check(wfDeviceCreate(NULL, &device));
    check(wfFireCreate(device, &settings, &fire));

    const WfFireChange match = {.cell = 16 + 32 * Side, .addHeat = 15};
    check(wfFireQueue(fire, &match, 1, NULL));
    size_t burntOut = 0;
    for (int frame = 0; frame < 60; ++frame) {
        const uint32_t* indices = NULL;
        size_t count = 0;
        check(wfFireTick(fire, NULL));
        check(wfFireFindBurntOutCells(fire, &indices, &count));
        burntOut += count;
    }
    printf("%zu cells have burnt out\n", burntOut);

    check(wfFireDestroy(fire));
    check(wfDeviceDestroy(device));
    return EXIT_SUCCESS;
}
