import { api } from "../table/session";
import { makeCanvas, readImage } from "../ui/browser";
import { useLoaded } from "../ui/loaded";
import { initials } from "../ui/text";

const side = 320;
const urls = new Map<string, Promise<string>>();

function urlOf(image: string) {
  const url = urls.get(image) ?? api().image(image).then(URL.createObjectURL);
  urls.set(image, url);
  url.catch(() => urls.delete(image));
  return url;
}

function Picture({ image }: { image: string }) {
  const { value: url } = useLoaded(() => urlOf(image), image);
  return url ? <img class="avatar" src={url} alt="" /> : <span class="avatar" />;
}

export function Portrait({ name, image }: { name: string; image?: string }) {
  if (image) return <Picture image={image} />;
  return (
    <span class="avatar" aria-hidden="true">
      {initials(name)}
    </span>
  );
}

/** Sends a small square from the middle, which also leaves out where a photograph was taken. */
export async function uploadPortrait(file: File) {
  const image = await readImage(file);
  const crop = Math.min(image.width, image.height);
  const { canvas, context } = makeCanvas(side, side);
  context.drawImage(image, (image.width - crop) / 2, (image.height - crop) / 2, crop, crop, 0, 0, side, side);
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, "image/webp", 0.85));
  return (await api().addImage(blob ?? file)).id;
}
