"""Calls every function of the shared library with null, stale and mistaken arguments."""

import ctypes
import os
import unittest
from pathlib import Path

import header

OK, BAD_HANDLE = 0, 100
SCENES = Path(__file__).resolve().parents[2] / "examples" / "scenes"
API = header.read_header()
LIBRARY = ctypes.CDLL(os.environ["WILDFIRE_LIBRARY"])
LIBRARY.wfLastError.restype = ctypes.c_char_p
FUNCTIONS = [function for function in API.functions if function.result == "WfResult"]
HANDLES = {each.name for each in API.structs if [field.name for field in each.fields] == ["id"]}
LISTENER = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)(lambda event, context: None)

NULLABLE_PARAMETERS = {"when", "tick", "position", "windField"}
NULLABLE_PARAMETERS |= {"treeTemplate", "shrubTemplate"}

# A new world has none of these, and no values need no buffer.
EMPTY_LISTS = {"wfAshDesignations", "wfConsequencesAlerts", "wfCreatureList", "wfEntityList"}
EMPTY_LISTS |= {"wfObjectsList", "wfWorldGetTreeEntities"}
EMPTY_LISTS |= {"wfForestGetFirebrands", "wfForestGetFallenModules"}


def make(name, *arguments):
    handle = ctypes.c_uint64()
    result = getattr(LIBRARY, name)(*arguments, ctypes.byref(handle))
    assert result == OK, LIBRARY.wfLastError()
    return handle


def make_one_of_each():
    device = make("wfDeviceCreate", None)
    world = make("wfWorldCreateScenario", device, b"lakeside", None)
    fire = make("wfWorldFire", world)
    forest = make("wfWorldForest", world)
    water = make("wfWorldWater", world)
    standalone_fire = make("wfFireCreateScenario", device, b"sparse-forest", None, None)
    recorder = make("wfFireCreateRecorder", standalone_fire, None)
    return {
        "WfDevice": device,
        "WfSave": make("wfSaveCreate"),
        "WfCheckpoint": make("wfFireCreateCheckpoint", standalone_fire),
        "WfSubscription": make("wfFireSubscribeToRestores", standalone_fire, LISTENER, None),
        "WfWorld": world,
        "WfFire": fire,
        "WfVisualField": make("wfVisualFieldCreate", fire),
        "WfRegionTracker": make("wfRegionTrackerCreate", fire, 1, 1),
        "WfConsequences": make("wfWorldConsequences", world),
        "WfCollapse": make("wfCollapseCreate", fire, None),
        "WfObjects": make("wfObjectsCreate", fire),
        "WfForest": forest,
        "WfForestField": make("wfForestFieldCreate", forest, 0, 0),
        "WfWater": water,
        "WfHeightField": make("wfHeightFieldCreate", water, 0, 0, 0),
        "WfSurfaceMesh": make("wfSurfaceMeshCreate"),
        "WfSand": make("wfSandCreateScenario", device, b"sandbox", None, None),
        "WfFireMaterials": make("wfFireGetFireMaterials", fire),
        "WfCadence": make("wfCadenceCreate", ctypes.c_double(1), 1),
        "WfRecorder": recorder,
        "WfReplayLog": make("wfRecorderCopyLog", recorder),
        "WfLevel": make("wfLevelRead", bytes(SCENES / "cottage.vox"), None),
        "WfRenderer": make("wfRendererCreate", device),
    }


def call(function, handles, pointer=lambda: None, number=0):
    arguments = []
    for parameter in function.parameters:
        if parameter.type in HANDLES:
            arguments.append(handles[parameter.type])
        elif parameter.type.endswith("*"):
            arguments.append(pointer())
        elif parameter.type == "float":
            arguments.append(ctypes.c_float(number))
        elif parameter.type == "double":
            arguments.append(ctypes.c_double(number))
        else:
            arguments.append(ctypes.c_uint64(number))
    return getattr(LIBRARY, function.name)(*arguments)


def zeros():
    return ctypes.create_string_buffer(4096)


def takes_handle(function):
    return any(parameter.type in HANDLES for parameter in function.parameters)


class Misuse(unittest.TestCase):
    def assert_rejected(self, function, result):
        self.assertNotEqual(result, OK, function.name)
        self.assertRegex(LIBRARY.wfLastError().decode(), rf"^{function.name}: \w")

    def test_all_zero_arguments_are_rejected(self):
        for function in FUNCTIONS:
            self.assert_rejected(
                function, call(function, dict.fromkeys(HANDLES, ctypes.c_uint64()))
            )

    def test_null_pointers_and_stale_handles_are_rejected(self):
        handles = make_one_of_each()
        self.assertEqual(set(handles), HANDLES)
        destroyers = [function for function in FUNCTIONS if function.name.endswith("Destroy")]
        for function in FUNCTIONS:
            pointers = [each for each in function.parameters if each.type.endswith("*")]
            needs_one = any(each.name not in NULLABLE_PARAMETERS for each in pointers)
            if needs_one and function.name not in EMPTY_LISTS:
                self.assert_rejected(function, call(function, handles, number=1))
        for function in destroyers:
            self.assertEqual(call(function, handles), OK, function.name)
        for function in destroyers:
            self.assertEqual(call(function, handles), BAD_HANDLE, function.name)
            self.assertIn("was destroyed", LIBRARY.wfLastError().decode())
        for function in filter(takes_handle, FUNCTIONS):
            self.assert_rejected(function, call(function, handles, zeros))
