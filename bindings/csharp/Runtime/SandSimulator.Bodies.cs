using System;
using System.Runtime.InteropServices;

namespace Wildfire
{
    public sealed unsafe partial class SandSimulator
    {
        /// <param name="settings">Start from SandBodySettings.Default().</param>
        public void ConfigureBodies(SandBodySettings settings) =>
            Native.Check(Native.wfSandConfigureBodies(Id, &settings));

        public SandBodySettings GetBodySettings()
        {
            SandBodySettings settings = SandBodySettings.Sized;
            Native.Check(Native.wfSandGetBodySettings(Id, &settings));
            return settings;
        }

        /// <summary>It enters the grid at the first update that has a motion for it.</summary>
        public uint AddBody(params SandShape[] shapes)
        {
            uint id;
            var inC = new WfSandShape[shapes.Length];
            using (var pins = new Pins())
            {
                for (int index = 0; index < shapes.Length; ++index)
                {
                    inC[index]._points = (SandVector*)pins.Of(shapes[index].Points);
                    inC[index]._pointCount = Native.Count(shapes[index].Points);
                    inC[index].Radius = shapes[index].Radius;
                    inC[index].Material = shapes[index].Material;
                }
                fixed (WfSandShape* first = inC)
                    Native.Check(Native.wfSandAddBody(Id, first, Native.Count(inC.Length), &id));
            }
            return id;
        }

        /// <summary>The next update erases its cells, or leaves them as terrain.</summary>
        public void RemoveBody(uint id, bool keepsCells = false) =>
            Native.Check(Native.wfSandRemoveBody(Id, id, Native.Byte(keepsCells)));

        /// <summary>Call it once between ticks. Use the result before the next body call.</summary>
        public SandBodyUpdate UpdateBodies(ReadOnlySpan<SandBodyMotion> motions)
        {
            SandBodyUpdate* update;
            fixed (SandBodyMotion* first = &MemoryMarshal.GetReference(motions))
            {
                Native.Check(
                    Native.wfSandUpdateBodies(Id, first, Native.Count(motions.Length), &update));
            }
            return *update;
        }
    }

    /// <summary>The cells inside a polygon, or within Radius of its edges, in metres.</summary>
    public struct SandShape
    {
        /// <summary>A solid, or 0 to cut a hole in the earlier shapes.</summary>
        public byte Material;

        /// <summary>One point gives a circle, and two give a capsule.</summary>
        public SandVector[] Points;
        public float Radius;

        /// <summary>Centred on the body's origin.</summary>
        public static SandShape Box(byte material, float width, float height)
        {
            float x = width / 2;
            float y = height / 2;
            SandVector[] corners =
            {
                new SandVector(-x, -y), new SandVector(x, -y),
                new SandVector(x, y), new SandVector(-x, y),
            };
            return new SandShape { Material = material, Points = corners };
        }
    }

    public partial struct SandVector
    {
        public SandVector(float x, float y)
        {
            X = x;
            Y = y;
        }
    }
}
