using System;
using System.Runtime.InteropServices;

namespace Wildfire
{
    /// <summary>A body of water's height, slopes and foam as RGBA16F texels, for a texture.</summary>
    public sealed unsafe class HeightField : NativeObject
    {
        /// <param name="columns">At 0, as many as the body's ripples have; likewise rows.</param>
        public HeightField(WaterSimulator water, uint body = 0, int columns = 0, int rows = 0)
            : this(water, FieldForm.Host, body, columns, rows) { }

        public HeightField(WaterSimulator water, FieldForm form, uint body = 0, int columns = 0,
            int rows = 0)
            : base(Create(water, form, body, columns, rows), Native.wfHeightFieldDestroy) { }

        public GridSize Size
        {
            get
            {
                GridSize size;
                Native.Check(Native.wfHeightFieldSize(Id, &size));
                return size;
            }
        }

        /// <summary>Follows other water of the same device, such as that of a save.</summary>
        public void SetWater(WaterSimulator water) =>
            Native.Check(Native.wfHeightFieldSetWater(Id, water.Id));

        /// <summary>Brings the field up to the last tick submitted, and waits.</summary>
        /// <param name="seconds">The idle waves' extra time after it, 0 to 1.</param>
        public void Update(float seconds = 0) =>
            Native.Check(Native.wfHeightFieldUpdate(Id, seconds));

        /// <summary>Starts the same update without waiting.</summary>
        public void Request(float seconds = 0) =>
            Native.Check(Native.wfHeightFieldRequest(Id, seconds));

        /// <summary>The patches since the last call, valid until the next. Never waits.</summary>
        public HeightChanges Changes()
        {
            HeightChanges* changes;
            Native.Check(Native.wfHeightFieldChanges(Id, &changes));
            return *changes;
        }

        /// <summary>
        /// Applies Changes() to `texels`, a zero-initialised copy of the whole field with x varying
        /// fastest. Returns the bounds of what it wrote, or null if nothing has changed.
        /// </summary>
        public GridBox? CopyChanges(Span<HeightTexel> texels)
        {
            GridSize size = Size;
            FieldPatches.RequireLength(texels.Length, size);
            HeightChanges changes = Changes();
            return FieldPatches.Apply(changes._patches, (int)changes._patchCount, changes.Texels,
                texels, size);
        }

        /// <summary>Collects finished updates, in any form of field. Never waits.</summary>
        public FieldProgress Poll()
        {
            FieldProgress progress = FieldProgress.Sized;
            Native.Check(Native.wfHeightFieldPoll(Id, &progress));
            return progress;
        }

        /// <summary>For a host that shares its device through Device.Borrow.</summary>
        public VulkanField GetVulkanHandles()
        {
            VulkanField handles = VulkanField.Sized;
            Native.Check(Native.wfHeightFieldGetVulkanHandles(Id, &handles));
            return handles;
        }

        /// <summary>Waits, and reads all of it, row by row.</summary>
        public void Read(Span<HeightTexel> texels)
        {
            fixed (HeightTexel* first = &MemoryMarshal.GetReference(texels))
                Native.Check(Native.wfHeightFieldRead(Id, first, Native.Count(texels.Length), null));
        }

        private static ulong Create(WaterSimulator water, FieldForm form, uint body, int columns,
            int rows)
        {
            ulong id;
            Native.Check(
                Native.wfHeightFieldCreateWithForm(water.Id, body, columns, rows, form, &id));
            return id;
        }
    }
}
