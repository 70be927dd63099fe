using System;
using System.Runtime.InteropServices;

namespace Wildfire
{
    /// <summary>Draws a solver or a world to an image. It needs Vulkan.</summary>
    /// <remarks>It caches data about the last solver that it drew, so use one for each.</remarks>
    public sealed unsafe class ImageRenderer : NativeObject
    {
        public ImageRenderer(Device device) : base(Create(device), Native.wfRendererDestroy) { }

        /// <summary>The camera that fits the solver's action into an image of that size.</summary>
        /// <param name="viewpoint">Null is the one that suits the solver.</param>
        public static OrbitCamera Frame(NativeObject solver, int width, int height,
            Viewpoint? viewpoint = null)
        {
            WfRenderSubject subject = ToSubject(solver);
            Viewpoint chosen = viewpoint.GetValueOrDefault();
            OrbitCamera camera;
            Native.Check(Native.wfFrameSubject(&subject, width, height,
                viewpoint.HasValue ? &chosen : null, &camera));
            return camera;
        }

        /// <summary>Calls Submit and Read.</summary>
        public RenderedImage Draw(NativeObject solver, RenderOptions? options = null,
            ReadOnlySpan<RenderMarker> markers = default(ReadOnlySpan<RenderMarker>))
        {
            Submit(solver, options, markers);
            return Read();
        }

        /// <summary>Starts a frame that runs after the ticks in flight.</summary>
        /// <param name="options">Start from RenderOptions.Default().</param>
        public void Submit(NativeObject solver, RenderOptions? options = null,
            ReadOnlySpan<RenderMarker> markers = default(ReadOnlySpan<RenderMarker>))
        {
            WfRenderSubject subject = ToSubject(solver);
            RenderOptions chosen = options ?? RenderOptions.Default();
            fixed (RenderMarker* first = &MemoryMarshal.GetReference(markers))
            {
                chosen._markers = first;
                chosen._markerCount = Native.Count(markers.Length);
                Native.Check(Native.wfRendererSubmit(Id, &subject, &chosen));
            }
        }

        /// <summary>Whether the last frame submitted is complete. Never waits.</summary>
        public bool IsFinished()
        {
            byte finished;
            Native.Check(Native.wfRendererIsFinished(Id, &finished));
            return finished != 0;
        }

        /// <summary>Waits for the last frame. The next call reuses its pixels.</summary>
        public RenderedImage Read()
        {
            RenderedImage* image;
            Native.Check(Native.wfRendererRead(Id, &image));
            return *image;
        }

        /// <summary>Waits for the last frame, and returns it as a PNG file.</summary>
        public byte[] EncodePng()
        {
            byte* bytes;
            UIntPtr size;
            Native.Check(Native.wfRendererEncodePng(Id, &bytes, &size));
            return Native.ToArray(bytes, size);
        }

        /// <summary>The cell shown at x, y, in pixels from the top left corner.</summary>
        public CellPick PickCell(FireSimulator fire, RenderOptions options, float x, float y)
        {
            CellPick pick = CellPick.Sized;
            Native.Check(Native.wfRendererPickCell(Id, fire.Id, &options, x, y, &pick));
            return pick;
        }

        private static ulong Create(Device device)
        {
            ulong id;
            Native.Check(Native.wfRendererCreate(device.Id, &id));
            return id;
        }

        private static WfRenderSubject ToSubject(NativeObject solver)
        {
            if (solver is FireSimulator)
                return new WfRenderSubject { _fire = solver.Id };
            if (solver is ForestSimulator)
                return new WfRenderSubject { _forest = solver.Id };
            if (solver is SandSimulator)
                return new WfRenderSubject { _sand = solver.Id };
            if (solver is WaterSimulator)
                return new WfRenderSubject { _water = solver.Id };
            if (solver is World)
                return new WfRenderSubject { _world = solver.Id };
            throw new WildfireException(ErrorCode.InvalidArgument,
                $"solver is {solver?.GetType().Name ?? "null"}, but must be a simulator or a World");
        }
    }
}
