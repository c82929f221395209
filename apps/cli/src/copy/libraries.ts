import { scriptLibrary } from "@champ/remote-shell";
import source from "../scripts/copy.sh?raw";

export const libraries = [scriptLibrary(source)];
