/** One image for each MAC kernel, by how many cases a test can afford to give it. */
import { IMAGES, imagesByKernel, type Image } from './assets';

const COMPARISONS = ['c-full', 'c-reduced', 'product-scanning', 'karatsuba'];

const isComparison = ({ mac }: Image): boolean => COMPARISONS.some((name) => name === mac);

/** Slow kernels that exist to be measured against each other. Each has one image. */
export const COMPARISON_MACS = IMAGES.filter(isComparison);

export const MAIN_MACS = imagesByKernel('mac').filter((image) => !isComparison(image));
